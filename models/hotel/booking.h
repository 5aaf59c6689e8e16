/* A small hotel booking service. Customers collect reservations in lists; committing a list books
 * them and issues a receipt, which must be paid before the next. */
#ifndef BOOKING_H
#define BOOKING_H

#include <stdbool.h>

enum { BOOKING_CAPACITY = 8, BOOKING_TEXT_SIZE = 40 };

typedef enum {
    BOOKING_OK,
    BOOKING_NOT_FOUND,
    BOOKING_CONFLICT,
    BOOKING_INVALID,
    BOOKING_FULL,
} BookingStatus;

typedef struct {
    char id[BOOKING_TEXT_SIZE], address[BOOKING_TEXT_SIZE];
    bool owes;
    char receipt_address[BOOKING_TEXT_SIZE];
} Customer;

typedef struct {
    int day, nights;
    int hotel;
} Reservation;

typedef struct {
    char id[BOOKING_TEXT_SIZE];
    int owner;
    bool committed;
    Reservation reservations[BOOKING_CAPACITY];
    int reservation_count;
} ReservationList;

/* Zeroed, it is an empty service. */
typedef struct {
    Customer customers[BOOKING_CAPACITY];
    ReservationList lists[BOOKING_CAPACITY];
    char hotels[BOOKING_CAPACITY][BOOKING_TEXT_SIZE];
    int customer_count, list_count, hotel_count;
} Booking;

BookingStatus booking_register(Booking *booking, const char *customer_id, const char *address);
BookingStatus booking_add_hotel(Booking *booking, const char *name);
BookingStatus booking_create_list(Booking *booking, const char *customer_id, const char *list_id);
BookingStatus booking_reserve(Booking *booking, const char *list_id, const char *hotel_name,
                              int day, int nights, int *list_length);
BookingStatus booking_cancel(Booking *booking, const char *list_id, int day);
BookingStatus booking_commit(Booking *booking, const char *customer_id, const char *list_id,
                             int *total_nights);
BookingStatus booking_pay(Booking *booking, const char *customer_id);

#endif
