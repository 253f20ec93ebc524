// What this process holds, for tests of leaks.
#pragma once

int census_descriptors(void);
int census_threads(void);
