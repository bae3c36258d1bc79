#include "eyas/cli/main.h"

#include "eyas/robots/built_in/robots.h"

int main(int argc, char** argv) { return eyas::main(argc, argv, eyas::built_in_robots()); }
