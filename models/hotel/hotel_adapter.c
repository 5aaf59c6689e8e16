/* Connects the tests generated from hotel.yaml to the booking service. */
#include "hotel_adapter.h"

#include "booking.h"

#include <stdlib.h>

struct Sut {
    Booking booking;
};

Sut *sut_open(void)
{
    return calloc(1, sizeof(Sut));
}

void sut_close(Sut *sut)
{
    free(sut);
}

static Reply reply_for(BookingStatus status, Datum result)
{
    return status == BOOKING_OK ? returning(result) : refused(NULL);
}

Reply call_register_customer(Sut *sut, const char *cid, const char *address)
{
    return reply_for(booking_register(&sut->booking, cid, address), nothing());
}

Reply call_add_hotel(Sut *sut, const char *name)
{
    return reply_for(booking_add_hotel(&sut->booking, name), nothing());
}

Reply call_create_reservation_list(Sut *sut, const char *cid, const char *lid)
{
    return reply_for(booking_create_list(&sut->booking, cid, lid), nothing());
}

Reply call_reserve(Sut *sut, const char *lid, const char *name, int64_t day, int64_t nights)
{
    int length = 0;
    const BookingStatus status =
        booking_reserve(&sut->booking, lid, name, (int)day, (int)nights, &length);
    return reply_for(status, integer(length));
}

Reply call_cancel(Sut *sut, const char *lid, int64_t day)
{
    return reply_for(booking_cancel(&sut->booking, lid, (int)day), nothing());
}

Reply call_commit_reservation_list(Sut *sut, const char *cid, const char *lid)
{
    int nights = 0;
    const BookingStatus status = booking_commit(&sut->booking, cid, lid, &nights);
    return reply_for(status, integer(nights));
}

Reply call_pay(Sut *sut, const char *cid)
{
    return reply_for(booking_pay(&sut->booking, cid), nothing());
}

/* The service has no names for its objects, so they go by what identifies them. */
static void observe_customer(const Booking *booking, int index, Snapshot *seen)
{
    const Customer *customer = &booking->customers[index];
    const char *receipt = customer->owes ? formatted("receipt of %s", customer->id) : NULL;
    Datum lists = empty_set();
    for (int i = 0; i < booking->list_count; i++)
        if (booking->lists[i].owner == index)
            prestate_append(&lists, object(booking->lists[i].id));
    HAS_OBJECT(seen, customer->id, "Customer", field("id", text(customer->id)),
               field("address", text(customer->address)), field("lists", lists),
               field("receipt", object(receipt)));
    if (receipt)
        HAS_OBJECT(seen, receipt, "Receipt", field("address", text(customer->receipt_address)));
}

static void observe_list(const Booking *booking, const ReservationList *list, Snapshot *seen)
{
    Datum reservations = empty_set();
    for (int i = 0; i < list->reservation_count; i++) {
        const Reservation *reservation = &list->reservations[i];
        const char *name = formatted("%s, day %d", list->id, reservation->day);
        prestate_append(&reservations, object(name));
        HAS_OBJECT(seen, name, "HotelReservation", field("day", integer(reservation->day)),
                   field("nights", integer(reservation->nights)),
                   field("hotel", object(booking->hotels[reservation->hotel])));
    }
    HAS_OBJECT(seen, list->id, "ReservationList", field("id", text(list->id)),
               field("committed", boolean(list->committed)), field("reservations", reservations));
}

void sut_observe(Sut *sut, Snapshot *seen)
{
    const Booking *booking = &sut->booking;
    for (int i = 0; i < booking->customer_count; i++)
        observe_customer(booking, i, seen);
    for (int i = 0; i < booking->list_count; i++)
        observe_list(booking, &booking->lists[i], seen);
    for (int i = 0; i < booking->hotel_count; i++)
        HAS_OBJECT(seen, booking->hotels[i], "Hotel", field("name", text(booking->hotels[i])));
}
