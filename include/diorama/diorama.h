/* Everything that a program built on dio_run needs. */
#ifndef DIORAMA_H
#define DIORAMA_H

#include <diorama/app.h>
#include <diorama/asset.h>
#include <diorama/audio.h>
#include <diorama/base.h>
#include <diorama/builder.h>
#include <diorama/character.h>
#include <diorama/collision.h>
#include <diorama/dialogue.h>
#include <diorama/effects.h>
#include <diorama/explain.h>
#include <diorama/figure.h>
#include <diorama/flags.h>
#include <diorama/host.h>
#include <diorama/json.h>
#include <diorama/math.h>
#include <diorama/pack.h>
#include <diorama/physics.h>
#include <diorama/platform.h>
#include <diorama/random.h>
#include <diorama/recipe.h>
#include <diorama/registry.h>
#include <diorama/render.h>
#include <diorama/scene.h>
#include <diorama/ui.h>
#include <diorama/variants.h>

#endif
