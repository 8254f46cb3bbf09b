// The core: everything that needs no GPU and no files.
#ifndef SWARD_SWARD_H
#define SWARD_SWARD_H

#include "grass.h"
#include "view.h"
#include "world.h"

#endif
