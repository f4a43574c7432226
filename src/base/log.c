#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/text.h"

enum {
    MESSAGE_SIZE = 800
};

PRINTF_LIKE(2, 0) static void write_line(const char *level, const char *format, va_list arguments)
{
    char timestamp[TIMESTAMP_SIZE];
    clock_format(clock_unix_ms(), timestamp);

    char message[MESSAGE_SIZE];
    vsnprintf(message, sizeof message, format, arguments);
    text_make_printable(message);
    fprintf(stderr, "%s %s %s\n", timestamp, level, message);
}

void log_info(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line("info", format, arguments);
    va_end(arguments);
}

void log_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line("warning", format, arguments);
    va_end(arguments);
}
