import { testStandConformance } from "../../remote/tests/conformance/stand-suite.js";
import { testConformance } from "../../remote/tests/conformance/suite.js";
import { startGame } from "./game.js";

testConformance("the game", (t) => startGame(t));
testStandConformance("the game", (t) => startGame(t, { args: ["--stand", "--result-seconds", 2] }));
