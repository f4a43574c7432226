#include "api/views/qr_code.h"

#include <qrencode.h>

enum {
    QUIET_ZONE = 4 /* the modules of white that a reader needs around a code */
};

enum error qr_code_draw(const char *text, struct buffer *svg)
{
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M);
    if (!code)
        return FAIL(ERR_INTERNAL, "The link does not fit in a QR code.");

    int side = code->width + 2 * QUIET_ZONE;
    buffer_printf(svg,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" "
                  "shape-rendering=\"crispEdges\"><rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>"
                  "<path d=\"",
                  side, side, side, side);
    for (int i = 0; i < code->width * code->width; i++) {
        if (code->data[i] & 1)
            buffer_printf(svg, "M%d %dh1v1h-1z", QUIET_ZONE + i % code->width,
                          QUIET_ZONE + i / code->width);
    }
    buffer_add_text(svg, "\"/></svg>\n");
    QRcode_free(code);
    return OK;
}
