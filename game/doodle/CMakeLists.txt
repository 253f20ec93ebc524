korokoro_module(doodle SOURCES doodles.c fit.c silhouette.c tidy.c PUBLIC level wire)
