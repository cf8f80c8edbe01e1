// Draws one frame with Blend2D, so that the peer pays no per-sprite Python cost.
#include <blend2d/blend2d.h>
#include <stdlib.h>

BLImageCore *wrap(uint32_t *pixels, int width, int height, int opaque) {
    BLImageCore *image = malloc(sizeof *image);
    BLFormat format = opaque ? BL_FORMAT_XRGB32 : BL_FORMAT_PRGB32;
    bl_image_init_as_from_data(image, width, height, format, pixels, width * 4, BL_DATA_ACCESS_RW, NULL, NULL);
    return image;
}

// The context is kept from frame to frame, as a game would keep it. With 0 threads it draws at once.
BLContextCore *begin(BLImageCore *screen, int threads) {
    BLContextCore *context = malloc(sizeof *context);
    BLContextCreateInfo info = {.thread_count = threads};
    bl_context_init_as(context, screen, &info);
    return context;
}

void end(BLContextCore *context) {
    bl_context_destroy(context);
    free(context);
}

void draw(BLContextCore *context, uint32_t background, BLImageCore **images, const int *sprites, int count) {
    bl_context_fill_all_rgba32(context, background);
    for (const int *s = sprites; s < sprites + 3 * count; s += 3) {
        BLPointI corner = {s[1], s[2]};
        bl_context_blit_image_i(context, &corner, images[s[0]], NULL);
    }
    bl_context_flush(context, BL_CONTEXT_FLUSH_SYNC);
}
