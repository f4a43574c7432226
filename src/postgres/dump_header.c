#include "postgres/dump_header.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/*
 * The header is "PGDMP", three bytes of format version, the sizes of an integer and of an offset,
 * the format, the compression, seven integers of date, and three strings: the database's name, the
 * server's version and pg_dump's. An integer is a sign byte and then its bytes, lowest first. A
 * string is an integer length and then its bytes.
 */
enum {
    HEADER_SIZE = 1024,
    AT_FORMAT_MINOR = 6,
    AT_INTEGER_SIZE = 8,
    AT_COMPRESSION = 11,
    FIRST_MINOR_WITH_COMPRESSION_BYTE = 15,
    DATE_INTEGERS = 7,
    STRINGS_BEFORE_VERSION = 2,
};

int dump_header_major(int fd)
{
    uint8_t header[HEADER_SIZE + 1] = {0};
    if (pread(fd, header, HEADER_SIZE, 0) < AT_COMPRESSION || memcmp(header, "PGDMP", 5) != 0)
        return 0;

    size_t integer = 1 + (size_t)header[AT_INTEGER_SIZE];
    size_t compression = header[AT_FORMAT_MINOR] >= FIRST_MINOR_WITH_COMPRESSION_BYTE ? 1 : integer;
    size_t at = AT_COMPRESSION + compression + DATE_INTEGERS * integer;
    for (int i = 0; i < STRINGS_BEFORE_VERSION && at < HEADER_SIZE; i++)
        at += integer + header[at + 1]; /* neither string is longer than a byte can count */
    at += integer;
    return at < HEADER_SIZE ? (int)strtol((const char *)header + at, NULL, 10) : 0;
}
