// Draw lists, with their pictures, models and shaders, on their way from a preview to its editor.
#pragma once

#include "tools/live/preview/preview_protocol.h"

// The preview's end. Each picture, model and shader goes once for each of its revisions.
typedef struct {
    GHashTable *images_sent, *models_sent, *shaders_sent; // Id to revision.
    GVariantBuilder images, models, shaders;              // For the next answer.
} AssetSender;

void asset_sender_open(AssetSender *sender);
void asset_sender_close(AssetSender *sender);
void asset_sender_flush(AssetSender *sender, GVariantDict *answer);
GVariant *wire_list(AssetSender *sender, const DrawList *list);     // Floating.
GVariant *wire_list3d(AssetSender *sender, const DrawList3D *list); // Floating.

// The editor's end: copies, by the preview's ids.
typedef struct {
    GHashTable *images, *models, *shaders;
} AssetCopies;

AssetCopies asset_copies_new(void);
void asset_copies_free(AssetCopies *copies);
void asset_copies_take(AssetCopies *copies, GVariant *answer);
void wire_read_list(const AssetCopies *copies, GVariant *variant, DrawList *list);
void wire_read_list3d(const AssetCopies *copies, GVariant *variant, DrawList3D *list);
