/* Connects the tests generated from sqlite.yaml to SQLite, on a temporary file. */
#define _XOPEN_SOURCE 700 /* NOLINT(*-reserved-identifier) */

#include "sqlite_adapter.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct Sut {
    char *path;
    sqlite3 *writer, *onlooker;
};

static Reply execute(Sut *sut, const char *sql)
{
    const int status = sqlite3_exec(sut->writer, sql, NULL, NULL, NULL);
    return status == SQLITE_OK ? accepted() : refused(sqlite3_errmsg(sut->writer));
}

Sut *sut_open(void)
{
    const char *temporary = getenv("TMPDIR");
    Sut *sut = calloc(1, sizeof(Sut));
    sut->path = strdup(formatted("%s/sqlite-XXXXXX", temporary ? temporary : "/tmp"));
    if (close(mkstemp(sut->path)) != 0 || sqlite3_open(sut->path, &sut->writer) != SQLITE_OK ||
        sqlite3_open(sut->path, &sut->onlooker) != SQLITE_OK)
        abort();
    execute(sut, "PRAGMA synchronous = OFF; CREATE TABLE t (cell); INSERT INTO t VALUES (0)");
    return sut;
}

void sut_close(Sut *sut)
{
    sqlite3_close(sut->writer);
    sqlite3_close(sut->onlooker);
    unlink(sut->path);
    free(sut->path);
    free(sut);
}

Reply call_update(Sut *sut, int64_t to)
{
    return execute(sut, formatted("UPDATE t SET cell = %d", (int)to));
}

Reply call_begin(Sut *sut)
{
    return execute(sut, "BEGIN");
}

Reply call_commit(Sut *sut)
{
    return execute(sut, "COMMIT");
}

Reply call_rollback(Sut *sut)
{
    return execute(sut, "ROLLBACK");
}

Reply call_savepoint(Sut *sut, const char *name)
{
    return execute(sut, formatted("SAVEPOINT %s", name));
}

Reply call_release(Sut *sut, const char *name)
{
    return execute(sut, formatted("RELEASE %s", name));
}

Reply call_rollback_to(Sut *sut, const char *name)
{
    return execute(sut, formatted("ROLLBACK TO %s", name));
}

static Datum cell_seen_by(sqlite3 *connection)
{
    sqlite3_stmt *query = NULL;
    sqlite3_prepare_v2(connection, "SELECT cell FROM t", -1, &query, NULL);
    const Datum cell = sqlite3_step(query) == SQLITE_ROW ? integer(sqlite3_column_int64(query, 0))
                                                         : text(sqlite3_errmsg(connection));
    sqlite3_finalize(query);
    return cell;
}

void sut_observe(Sut *sut, Snapshot *seen)
{
    has_variable(seen, "value", cell_seen_by(sut->writer));
    has_variable(seen, "committed", cell_seen_by(sut->onlooker));
    has_variable(seen, "inTransaction", boolean(!sqlite3_get_autocommit(sut->writer)));
}
