import { testWaysOut } from './ways-out.js';

testWaysOut('sdk2.cjs', 2);
