import { testConformance } from "../../remote/tests/conformance/suite.js";
import { startGame } from "./game.js";

testConformance("the game", (t) => startGame(t));
