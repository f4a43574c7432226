/* QR codes, as SVG. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

enum error qr_code_draw(const char *text, struct buffer *svg);
