import { testBadReplies, testScenarios } from '@evenkeel/scenarios/testing';
import { driver } from '../test/driver.ts';
import { sdkIsAtLeast } from '../test/setup.ts';

// Before it had `streamRetries`, the SDK could not start a stream again, with or without a guard.
testScenarios(driver, { skip: sdkIsAtLeast('7.0.91') ? [] : ['midway'] });
testBadReplies(driver);
