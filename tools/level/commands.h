// Each takes the arguments after its own name, and returns the exit status.
#pragma once

int check_main(int argc, char **argv);
int edit_main(int argc, char **argv);
int export_main(int argc, char **argv);
int info_main(int argc, char **argv);
int install_main(int argc, char **argv);
int list_main(int argc, char **argv);
int preview_main(int argc, char **argv);
int tune_main(int argc, char **argv);
int view_main(int argc, char **argv);
