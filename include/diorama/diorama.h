/* The whole API, by the CMake target that holds it. A program links only those that it calls. docs/api.md
 * gives the conventions that all share. */
#ifndef DIORAMA_H
#define DIORAMA_H

/* What dio_game links: diorama::app */
#include <diorama/actions.h>
#include <diorama/app.h>
#include <diorama/asset.h>
#include <diorama/audio.h>
#include <diorama/base.h>
#include <diorama/buffer.h>
#include <diorama/builder.h>
#include <diorama/dialogue.h>
#include <diorama/effects.h>
#include <diorama/explain.h>
#include <diorama/flags.h>
#include <diorama/host.h>
#include <diorama/json.h>
#include <diorama/math.h>
#include <diorama/pack.h>
#include <diorama/platform.h>
#include <diorama/random.h>
#include <diorama/recipe.h>
#include <diorama/registry.h>
#include <diorama/render.h>
#include <diorama/scene.h>
#include <diorama/ui.h>
#include <diorama/variants.h>
#include <diorama/vault.h>

/* diorama::sim, which needs no graphics */
#include <diorama/building.h>
#include <diorama/character.h>
#include <diorama/collision.h>
#include <diorama/land.h>
#include <diorama/walker.h>
#include <diorama/weather.h>

/* diorama::physics */
#include <diorama/physics.h>

/* diorama::play, which brings the two above */
#include <diorama/animator.h>
#include <diorama/boom.h>
#include <diorama/build_tool.h>
#include <diorama/contact_shadow.h>
#include <diorama/game.h>
#include <diorama/grid_floor.h>
#include <diorama/interpolator.h>
#include <diorama/isometric.h>
#include <diorama/level.h>
#include <diorama/tiles.h>

/* diorama::nature */
#include <diorama/outdoors.h>
#include <diorama/water.h>

/* diorama::net */
#include <diorama/client.h>
#include <diorama/link.h>
#include <diorama/realm.h>

/* Each has a target of its own name */
#include <diorama/editor.h>
#include <diorama/figure.h>
#include <diorama/map.h>
#include <diorama/map_view.h>
#include <diorama/talk.h>

#endif
