// The memory and processor time that this process may use. Past them, the system ends it.
#pragma once

#include <stddef.h>
#include <stdint.h>

void allowance_start(void);

// Time goes by size, so that a small file that loops is given up soon.
void allowance_add_time_for(size_t bytes);

// Refuses the model where `count` is over the limit.
void allowance_check_triangles(int64_t count);
