// The core: everything that needs no GPU and no files.
#ifndef SWARD_SWARD_H
#define SWARD_SWARD_H

#include "cluster_tree.h"
#include "exclusion.h"
#include "grass.h"
#include "maps.h"
#include "models.h"
#include "patches.h"
#include "trees.h"
#include "view.h"
#include "wind.h"
#include "world.h"

#endif
