import { testModelOptions } from '@evenkeel/scenarios/model-options';
import { driver } from '../test/driver.ts';

testModelOptions(driver);
