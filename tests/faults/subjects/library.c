/* The library as two tables, indexed by number. Number 0 stands for nobody and nothing. */
#include "library_adapter.h"

#include <stdlib.h>

enum { MEMBERS = 2, BOOKS = 2, BARRING_FINE = 2, FREE_DAYS = 1, LAST_DAY = 3 };

typedef struct {
    bool exists;
    int loans, fine, wish;
} Member;

typedef struct {
    bool exists, was_renewed;
    int holder, days;
} Book;

struct Sut {
    Member members[MEMBERS + 1];
    Book books[BOOKS + 1];
};

static bool is_wanted(const Sut *sut, int64_t isbn, int64_t except)
{
    for (int id = 1; id <= MEMBERS; id++)
        if (id != except && sut->members[id].wish == isbn)
            return true;
    return false;
}

Reply call_join(Sut *sut, int64_t id)
{
    if (sut->members[id].exists)
        return refused(NULL);
    sut->members[id].exists = true;
    return accepted();
}

Reply call_leave(Sut *sut, int64_t id)
{
    Member *member = &sut->members[id];
    if (!member->exists || member->fine > 0 || member->loans > 0)
        return refused(NULL);
    member->exists = false;
    member->wish = 0;
    return accepted();
}

Reply call_buy(Sut *sut, int64_t isbn)
{
    if (sut->books[isbn].exists)
        return refused(NULL);
    sut->books[isbn].exists = true;
    return accepted();
}

Reply call_lend(Sut *sut, int64_t id, int64_t isbn)
{
    Member *member = &sut->members[id];
    Book *book = &sut->books[isbn];
    if (!member->exists || !book->exists || book->holder != 0 || is_wanted(sut, isbn, id))
        return refused(NULL);
    if (member->fine >= BARRING_FINE)
        return refused(NULL);
    book->holder = (int)id;
    member->loans++;
    if (member->wish == isbn)
        member->wish = 0;
    return accepted();
}

Reply call_reserve(Sut *sut, int64_t id, int64_t isbn)
{
    const int holder = sut->books[isbn].holder;
    if (!sut->members[id].exists || holder == 0 || holder == id)
        return refused(NULL);
    sut->members[id].wish = (int)isbn;
    return accepted();
}

Reply call_night(Sut *sut)
{
    for (int isbn = 1; isbn <= BOOKS; isbn++)
        if (sut->books[isbn].holder != 0 && sut->books[isbn].days < LAST_DAY)
            sut->books[isbn].days++;
    return accepted();
}

Reply call_renew(Sut *sut, int64_t isbn)
{
    Book *book = &sut->books[isbn];
    if (book->holder == 0 || book->was_renewed || book->days > FREE_DAYS ||
        is_wanted(sut, isbn, book->holder))
        return refused(NULL);
    book->days = 0;
    book->was_renewed = true;
    return accepted();
}

Reply call_give_back(Sut *sut, int64_t isbn)
{
    Book *book = &sut->books[isbn];
    if (book->holder == 0)
        return refused(NULL);
    Member *member = &sut->members[book->holder];
    const int due = book->days > FREE_DAYS ? book->days - FREE_DAYS : 0;
    member->fine += due;
    member->loans--;
    book->holder = 0;
    book->days = 0;
    book->was_renewed = false;
    return returning(integer(due));
}

Reply call_pay(Sut *sut, int64_t id, int64_t amount)
{
    if (amount > sut->members[id].fine)
        return refused(NULL);
    sut->members[id].fine -= (int)amount;
    return accepted();
}

Sut *sut_open(void)
{
    return calloc(1, sizeof(Sut));
}

void sut_close(Sut *sut)
{
    free(sut);
}

static const char *book_name(int isbn)
{
    return isbn == 0 ? NULL : formatted("book %d", isbn);
}

void sut_observe(Sut *sut, Snapshot *seen)
{
    for (int isbn = 1; isbn <= BOOKS; isbn++)
        if (sut->books[isbn].exists)
            HAS_OBJECT(seen, book_name(isbn), "Book", field("isbn", integer(isbn)));
    for (int id = 1; id <= MEMBERS; id++) {
        const Member *member = &sut->members[id];
        Datum loans = empty_set();
        for (int isbn = 1; isbn <= BOOKS; isbn++)
            if (sut->books[isbn].holder == id)
                prestate_append(&loans, object(book_name(isbn)));
        if (member->exists)
            HAS_OBJECT(seen, formatted("member %d", id), "Member", field("id", integer(id)),
                       field("fine", integer(member->fine)), field("loans", loans),
                       field("wish", object(book_name(member->wish))));
    }
}
