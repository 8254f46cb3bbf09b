// The core: everything that needs no GPU and no files.
#ifndef SWARD_SWARD_H
#define SWARD_SWARD_H

#include "changes.h"
#include "cluster_tree.h"
#include "cover.h"
#include "cutting.h"
#include "exclusion.h"
#include "fire.h"
#include "grass.h"
#include "maps.h"
#include "models.h"
#include "patches.h"
#include "trampling.h"
#include "trees.h"
#include "undo.h"
#include "view.h"
#include "wind.h"
#include "world.h"

#endif
