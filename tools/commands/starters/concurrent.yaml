# Concurrent use. The model says what each call does alone; calls that are made at once must act as
# if they came in some order.
# Try: prestate generate FILE --cover races, then prestate run FILE --clients 2 -- ./adapter
model: seats

types:
  Seat: 1..2
  Guest: [ann, bob]

variables:
  owner: {params: {seat: Seat}, type: optional Guest}

operations:
  book:
    params: {seat: Seat, guest: Guest}
    requires: owner(seat) is null   # of two that race for a seat, one must be refused
    ensures:
      owner(seat): guest

  cancel:
    params: {seat: Seat, guest: Guest}
    requires: owner(seat) == guest
    ensures:
      owner(seat): null

  vacancies:               # reads what the others change
    returns: sum(owner(seat) is null for seat in Seat)
