korokoro_module(rig SOURCES animator.c clip.c posture.c PUBLIC space base)
