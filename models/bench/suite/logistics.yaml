# Four parcels travel between two cities: by truck within a city, by plane between airports.
model: logistics

classes:
  Place:
    max: 4
    attributes: {city: [Delft, Ghent], airport: bool}
  Vehicle:
    max: 3
    attributes: {flies: bool}
    links: {at: Place}
  Parcel:
    max: 4
    attributes: {number: 1..4}
    links: {at: Place, aboard: Vehicle}

objects:
  delftDepot:Place: {city: Delft, airport: false}
  delftAirport:Place: {city: Delft, airport: true}
  ghentDepot:Place: {city: Ghent, airport: false}
  ghentAirport:Place: {city: Ghent, airport: true}
  delftTruck:Vehicle: {flies: false, at: delftDepot}
  ghentTruck:Vehicle: {flies: false, at: ghentDepot}
  plane:Vehicle: {flies: true, at: ghentAirport}
  p1:Parcel: {number: 1, at: delftDepot}
  p2:Parcel: {number: 2, at: delftDepot}
  p3:Parcel: {number: 3, at: ghentDepot}
  p4:Parcel: {number: 4, at: ghentDepot}

operations:
  load:
    params: {parcel: Parcel, vehicle: Vehicle}
    pre: {here:Place: {}, parcel: {at: here, aboard: null}, vehicle: {at: here}}
    post: {parcel: {at: null, aboard: vehicle}}
  unload:
    params: {parcel: Parcel, vehicle: Vehicle}
    pre: {here:Place: {}, parcel: {at: null, aboard: vehicle}, vehicle: {at: here}}
    post: {parcel: {at: here, aboard: null}}
  drive:
    params: {truck: Vehicle, to: Place}
    pre: {from:Place: {city: to.city}, truck: {flies: false, at: from}}
    post: {truck: {at: to}}
  fly:
    params: {plane: Vehicle, to: Place}
    pre: {from:Place: {}, to: {airport: true}, plane: {flies: true, at: from}}
    post: {plane: {at: to}}

goals:
  done:
    pre:
      delftDepot:Place: {city: Delft, airport: false}
      ghentDepot:Place: {city: Ghent, airport: false}
      p1:Parcel: {number: 1, at: ghentDepot}
      p2:Parcel: {number: 2, at: ghentDepot}
      p3:Parcel: {number: 3, at: delftDepot}
      p4:Parcel: {number: 4, at: delftDepot}
