# The 8-puzzle. Squares are numbered by rows, and the tile 0 is the gap.
#
#   7 2 4      . 1 2
#   5 . 6  ->  3 4 5
#   8 3 1      6 7 8
model: puzzle

classes:
  Square:
    max: 9
    attributes: {place: 0..8, tile: 0..8}
    links: {beside: many Square}

objects:
  s0:Square: {place: 0, tile: 7, beside: [s1, s3]}
  s1:Square: {place: 1, tile: 2, beside: [s0, s2, s4]}
  s2:Square: {place: 2, tile: 4, beside: [s1, s5]}
  s3:Square: {place: 3, tile: 5, beside: [s0, s4, s6]}
  s4:Square: {place: 4, tile: 0, beside: [s1, s3, s5, s7]}
  s5:Square: {place: 5, tile: 6, beside: [s2, s4, s8]}
  s6:Square: {place: 6, tile: 8, beside: [s3, s7]}
  s7:Square: {place: 7, tile: 3, beside: [s4, s6, s8]}
  s8:Square: {place: 8, tile: 1, beside: [s5, s7]}

operations:
  slide:
    params: {tile: 1..8}
    pre:
      gap:Square: {tile: 0, beside: full}
      full:Square: {tile: tile}
    post: {gap: {tile: tile}, full: {tile: 0}}

goals:
  done:
    pre:
      s1:Square: {place: 1, tile: 1}
      s2:Square: {place: 2, tile: 2}
      s3:Square: {place: 3, tile: 3}
      s4:Square: {place: 4, tile: 4}
      s5:Square: {place: 5, tile: 5}
      s6:Square: {place: 6, tile: 6}
      s7:Square: {place: 7, tile: 7}
      s8:Square: {place: 8, tile: 8}
