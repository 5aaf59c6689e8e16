#include "booking.h"

#include <stdio.h>
#include <string.h>

enum { NOT_FOUND = -1, LONGEST_STAY = 14 };

static void copy_text(char *to, const char *from)
{
    snprintf(to, BOOKING_TEXT_SIZE, "%s", from);
}

static int find_customer(const Booking *booking, const char *id)
{
    for (int i = 0; i < booking->customer_count; i++)
        if (strcmp(booking->customers[i].id, id) == 0)
            return i;
    return NOT_FOUND;
}

static int find_hotel(const Booking *booking, const char *name)
{
    for (int i = 0; i < booking->hotel_count; i++)
        if (strcmp(booking->hotels[i], name) == 0)
            return i;
    return NOT_FOUND;
}

static ReservationList *find_list(Booking *booking, const char *id)
{
    for (int i = 0; i < booking->list_count; i++)
        if (strcmp(booking->lists[i].id, id) == 0)
            return &booking->lists[i];
    return NULL;
}

static int find_day(const ReservationList *list, int day)
{
    for (int i = 0; i < list->reservation_count; i++)
        if (list->reservations[i].day == day)
            return i;
    return NOT_FOUND;
}

BookingStatus booking_register(Booking *booking, const char *customer_id, const char *address)
{
    if (find_customer(booking, customer_id) != NOT_FOUND)
        return BOOKING_CONFLICT;
    if (booking->customer_count == BOOKING_CAPACITY)
        return BOOKING_FULL;
    Customer *customer = &booking->customers[booking->customer_count++];
    copy_text(customer->id, customer_id);
    copy_text(customer->address, address);
    return BOOKING_OK;
}

BookingStatus booking_add_hotel(Booking *booking, const char *name)
{
    if (find_hotel(booking, name) != NOT_FOUND)
        return BOOKING_CONFLICT;
    if (booking->hotel_count == BOOKING_CAPACITY)
        return BOOKING_FULL;
    copy_text(booking->hotels[booking->hotel_count++], name);
    return BOOKING_OK;
}

BookingStatus booking_create_list(Booking *booking, const char *customer_id, const char *list_id)
{
    const int owner = find_customer(booking, customer_id);
    if (owner == NOT_FOUND)
        return BOOKING_NOT_FOUND;
    if (find_list(booking, list_id))
        return BOOKING_CONFLICT;
    if (booking->list_count == BOOKING_CAPACITY)
        return BOOKING_FULL;
    ReservationList *list = &booking->lists[booking->list_count++];
    copy_text(list->id, list_id);
    list->owner = owner;
    return BOOKING_OK;
}

BookingStatus booking_reserve(Booking *booking, const char *list_id, const char *hotel_name,
                              int day, int nights, int *list_length)
{
    ReservationList *list = find_list(booking, list_id);
    const int hotel = find_hotel(booking, hotel_name);
    if (!list || hotel == NOT_FOUND)
        return BOOKING_NOT_FOUND;
    if (nights < 1 || nights > LONGEST_STAY)
        return BOOKING_INVALID;
    if (list->committed || find_day(list, day) != NOT_FOUND)
        return BOOKING_CONFLICT;
    if (list->reservation_count == BOOKING_CAPACITY)
        return BOOKING_FULL;
    Reservation *reservation = &list->reservations[list->reservation_count++];
    reservation->day = day;
    reservation->nights = nights;
    reservation->hotel = hotel;
    *list_length = list->reservation_count;
    return BOOKING_OK;
}

BookingStatus booking_cancel(Booking *booking, const char *list_id, int day)
{
    ReservationList *list = find_list(booking, list_id);
    const int found = list ? find_day(list, day) : NOT_FOUND;
    if (found == NOT_FOUND)
        return BOOKING_NOT_FOUND;
    list->reservation_count--;
    for (int i = found; i < list->reservation_count; i++)
        list->reservations[i] = list->reservations[i + 1];
    return BOOKING_OK;
}

BookingStatus booking_commit(Booking *booking, const char *customer_id, const char *list_id,
                             int *total_nights)
{
    const int owner = find_customer(booking, customer_id);
    ReservationList *list = find_list(booking, list_id);
    if (!list || list->owner != owner)
        return BOOKING_NOT_FOUND;
    Customer *customer = &booking->customers[owner];
    if (list->reservation_count == 0 || customer->owes)
        return BOOKING_CONFLICT;
    *total_nights = 0;
    for (int i = 0; i < list->reservation_count; i++)
        *total_nights += list->reservations[i].nights;
    list->reservation_count = 0;
    list->committed = true;
    customer->owes = true;
    copy_text(customer->receipt_address, customer->address);
    return BOOKING_OK;
}

BookingStatus booking_pay(Booking *booking, const char *customer_id)
{
    const int payer = find_customer(booking, customer_id);
    if (payer == NOT_FOUND || !booking->customers[payer].owes)
        return BOOKING_NOT_FOUND;
    booking->customers[payer].owes = false;
    return BOOKING_OK;
}
