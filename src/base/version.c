#include <kinemol/base.h>

const char *km_version(void) { return KM_VERSION; }
