import { testBadReplies, testScenarios } from '@evenkeel/scenarios/testing';
import { testHealing } from '../../../scenarios/src/healing.ts';
import { driver } from './driver.ts';

testScenarios(driver);
testBadReplies(driver);
testHealing(driver);
