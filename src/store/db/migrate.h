/*
 * Brings a database to this program's schema. migrations/NNN_name.sql is version NNN; the numbers
 * run from 001 without a gap, and the table schema_versions holds those that are applied.
 */
#pragma once

#include "base/error.h"

/* The version of this program's schema. */
int migrate_latest_version(void);

/* The database's version: 0 if it was never migrated. */
enum error migrate_version(const char *url, int *version);

/* Applies all that is missing, or nothing. Several processes may do it at once. */
enum error migrate_apply(const char *url);

/*
 * A number that tells one site from another, taken from the time of its first migration. Every
 * server of a database gets the same one, and a backup keeps it.
 */
enum error migrate_site_number(const char *url, int *number);
