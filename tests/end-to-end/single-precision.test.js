// The regression suite on Bullet's single-precision build, which is all that some systems have.
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

import { runTool, temporaryFolder } from "../../remote/tests/support/programs.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

test("every scenario passes in single precision", async (t) => {
  const build = temporaryFolder(t);
  await runTool(t, "cmake", ["-S", ROOT, "-B", build, "-DKOROKORO_SIM_ONLY=ON", "-DKOROKORO_BULLET_DOUBLE=OFF"]);
  await runTool(t, "cmake", ["--build", build, "--parallel", 2, "--target", "programs"]);
  await runTool(t, join(build, "bin/korokoro-sim"), ["test", join(ROOT, "tests/scenarios")], { cwd: build });
});
