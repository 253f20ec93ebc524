import { testConformance } from "./conformance/suite.js";
import { startMock } from "./mock.js";

testConformance("the mock", (t) => startMock(t));
