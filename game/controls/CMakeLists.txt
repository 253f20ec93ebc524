korokoro_module(controls SOURCES handset.c steering.c tilt.c PUBLIC sim wire)
