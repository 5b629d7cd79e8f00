// Each takes the arguments from its own name on, and returns whether it succeeded.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/session.h"

bool command_bake(session *run, int argc, char **argv);
bool command_catalog(session *run, int argc, char **argv);
bool command_check(session *run, int argc, char **argv);
bool command_coarsen(session *run, int argc, char **argv);
bool command_diff(session *run, int argc, char **argv);
bool command_explain(session *run, int argc, char **argv);
bool command_fly(session *run, int argc, char **argv);
bool command_fracture(session *run, int argc, char **argv);
bool command_info(session *run, int argc, char **argv);
bool command_mesh(session *run, int argc, char **argv);
bool command_path(session *run, int argc, char **argv);
bool command_planet(session *run, int argc, char **argv);
bool command_query(session *run, int argc, char **argv);
bool command_render(session *run, int argc, char **argv);
bool command_schema(session *run, int argc, char **argv);
bool command_serve(session *run, int argc, char **argv);
bool command_studio(session *run, int argc, char **argv);
bool command_voxelize(session *run, int argc, char **argv);

#endif
