# A shop's web service. The server invents the ids of orders and never lists them, so tests know an
# order only by the id that they were given.
model: shop

http:
  reset: POST /reset
  observe:
    send: GET /stock
    result: {stock(tea): tea, stock(cake): cake}

types:
  Item: [tea, cake]
  Quantity: 1..2
  Status: [open, paid]

functions:
  price: {params: {item: Item}, table: {tea: 3, cake: 5}}

variables:
  stock: {params: {item: Item}, type: 0..2, initial: 2}
  takings: {type: 0..16, initial: 0, hidden: true}

classes:
  Order:
    max: 2
    hidden: true
    attributes: {item: Item, quantity: Quantity, status: Status}

operations:
  place:
    request: POST /orders
    params: {item: Item, quantity: Quantity}
    cases:
      sold-out:
        requires: quantity > stock(item)
        error: 409
      placed:
        post:
          order:Order: {item: item, quantity: quantity, status: open}
        ensures:
          stock(item): stock(item) - quantity
        returns: order

  show:
    request: GET /orders/{order}
    params: {order: Order}
    returns: {item: order.item, quantity: order.quantity, status: order.status}

  pay:
    request: POST /orders/{order}/payment
    params: {order: Order}
    let: {total: price(order.item) * order.quantity}
    cases:
      twice:
        requires: order.status == paid
        error: 409
      settled:
        post:
          order: {status: paid}
        ensures: {takings: takings + total}
        returns: total

  cancel:
    request: DELETE /orders/{order}
    params: {order: Order}
    cases:
      too-late:
        requires: order.status == paid
        error: 409
      cancelled:
        ensures:
          stock(order.item): stock(order.item) + order.quantity
        delete: [order]

  report:
    request: GET /takings
    returns: takings

  showCancelled:
    request: GET /orders/{order}
    params: {order: stale Order}
    cases:
      gone: {error: 404}

  payCancelled:
    request: POST /orders/{order}/payment
    params: {order: stale Order}
    cases:
      gone: {error: 404}

  cancelAgain:
    request: DELETE /orders/{order}
    params: {order: stale Order}
    cases:
      gone: {error: 404}

invariants:
  nothing-is-lost: all(stock(i) + sum(o.quantity for o in Order if o.item == i) == 2 for i in Item)

goals:
  everything-sold: takings == 16
