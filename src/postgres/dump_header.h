/* Reads from a backup's header which version of pg_dump wrote it. */
#pragma once

/* The major version, or 0 if the file is not in pg_dump's custom format. Keeps the file's offset.
 */
int dump_header_major(int fd);
