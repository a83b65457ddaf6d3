record-version: 1
game: {min-players: 2, max-players: 10, countdown-seconds: 5, hand-size: 7, end-mode: first, result-seconds: 3,
  target-score: 150}
rules:
  preset: mattel-112
  stacking: {enabled: false, draw4-on-draw2: true, draw2-on-draw4: false}
  challenge: true
  draw-then-play: true
  first-card-number-only: false
  starter: dealer
  reveal-on-challenge: true
  two-player-reverse-skips: false
  extra-wilds: true
  custom-wild: draw-one
uno-call: {enabled: true, penalty-cards: 2, catch-window-seconds: 3, window: next-move, late-call: true}
turn-timer: {enabled: true, turn-seconds: 30, color-seconds: 10, challenge-seconds: 10, drawn-card-seconds: 10,
  warn-seconds: 5}
cpu:
  enabled: true
  allow-solo: true
  fill-to: 4
  count: null
  difficulty: easy
  levels:
    easy: {think-ticks-min: 30, think-ticks-max: 50}
    normal: {think-ticks-min: 20, think-ticks-max: 40}
    hard: {think-ticks-min: 15, think-ticks-max: 30}
seed: 8742514861359412280
players: [A, B, C, D]
names: {A: Alex, B: Steve, C: CPU 1, D: CPU 2}
moves: [wait 1.7, D play wc, wait 1.7, D color green, A play g4, wait 31.85, C play w, wait 2.35, C color
    green, wait 1.75, D play g4, A play g2, wait 31.5, C play g1, wait 1.95, D draw, wait 2, D play gr,
  wait 1.75, C play g6, wait 30, A draw, A play y6, wait 2.4, D play y9, wait 2.1, C draw, wait 1.8, C
    play y8, wait 1.65, B play w, wait 2.3, B color blue, A play b0, wait 1.6, D play b4, wait 2.45, C
    play br, wait 1.9, D play b9, A play bs, wait 1.6, C draw, wait 1.75, D draw, wait 1.6, D play br,
  wait 2.3, C draw, wait 2.1, B draw, wait 1.8, B play b5, A play b9, wait 2.45, D draw, wait 2.4, C draw,
  wait 2, C play w4, wait 2.1, C color red, wait 2.15, B draw, A draw, wait 1.85, D play r5, wait 1.75,
  C play r3, wait 1.85, B play g3, A play y3, wait 2.05, D draw, wait 1.8, D play wc, wait 1.95, D color
    yellow, wait 2, C draw, wait 1.85, B play y9, A play y2, wait 1.9, D uno, D play r2, wait 1.5, C play
    r+2, A play y+2, wait 2.2, C play b+2, A play b4, wait 3.8, D draw, wait 1.55, C play r4, wait 2,
  B play r6, A draw, wait 2.45, D play rr, A draw, wait 2.5, B play r1, wait 1.9, C play r4, wait 1.55,
  D draw, A draw, A play r2, wait 2.3, B draw, wait 1.9, C play r1, wait 1.7, D play y1, A play y6, wait
    2.25, B play y7, wait 1.6, C draw, wait 2.25, C play y7, wait 2.45, D play y0, A draw, A play yr,
  wait 1.7, D draw, wait 1.9, C draw, wait 1.6, B play y1, A draw, A play wc, A color red, wait 2.3, D
    draw, wait 2.05, C draw, wait 2.1, B draw, A draw, A play rr, wait 1.65, B draw, wait 2.05, C draw,
  wait 1.85, D draw, A draw, A play yr, wait 1.6, D play y4, wait 1.75, C draw, wait 2.5, B play y4, A
    draw, A play w4, A color red, wait 1.9, D draw, wait 1.7, C play r9, wait 1.8, B draw, wait 1.65,
  B play r7, A draw, wait 1.85, D play r6, wait 1.8, C draw, wait 2.3, C play r8, wait 2.25, B play y8,
  A play ys, wait 1.8, C draw, wait 2.05, C play w, wait 2.4, C color blue, wait 2.1, B play b6, A play
    b2, wait 1.5, D catch, wait 1.75, D play b3, wait 1.85, C play g3, wait 1.55, B play g8, A play g2,
  wait 2, D play g9, wait 1.9, C play g9, wait 2.1, B play gs, wait 1.8, D play gs, wait 2.45, B play
    g+2, wait 2.45, D play g5, wait 2.1, C play g+2, A draw, wait 2.15, D draw, wait 1.65, D play g8,
  wait 2.45, C play g1, wait 2.4, B play g7, A play r7, wait 2.5, D play r9, wait 1.9, C draw, wait 1.8,
  B play r+2, wait 2.3, D play r0, wait 2.25, C play g0, wait 2.45, B play g6, A play w4, A color red,
  wait 2.1, D draw, wait 1.5, C draw, wait 2, C play r3, wait 1.8, B play b3, A play b2, wait 1.55, D
    play b5, wait 2.15, C play bs, wait 1.5, A play ys, wait 1.5, C draw, wait 1.95, C play ws, wait 2.35,
  C color green, wait 1.55, B draw, A play g5, wait 2.1, D play y5, wait 1.8, C play w, wait 1.5, C color
    blue, wait 2.4, B play b7, A play b+2, wait 2.2, C play b1, wait 1.75, B play b7, A draw, wait 1.7,
  D play b6, wait 1.6, C draw, wait 1.8, C play b5, wait 1.75, B play r5, A play rs, wait 2.35, C play
    rs, wait 1.5, A draw, wait 1.65, D play w4, wait 2.45, D color green, wait 1.55, C draw, wait 2.4,
  B draw, A play gr, wait 1.55, B play yr, A play y2, wait 1.65, D draw, wait 1.75, C play y9, wait 2.35,
  B play y3, A play y8, wait 3.9, D play b8, wait 2.2, C play br, wait 2.3, D play b8, A draw, wait 2.4,
  B draw, wait 2.3, C play b+2, A draw, A play r+2, wait 2.5, C draw, wait 1.65, D draw, wait 2.2, D play
    r6, A draw, A play y6, wait 2.45, B play y7, wait 1.6, C play g7, wait 2, D play g7, A play g9, wait
    3.35, B play r9, wait 2.05, C draw, wait 2.5, D draw, A draw, wait 1.5, B play r7, wait 1.75, C draw,
  wait 2.4, C play w4, wait 1.55, C color blue, wait 2.1, D draw, A play b4, wait 3.75, B draw, wait 2.4,
  C play bs, A play ys, wait 4.95, B play w, wait 2.45, B color green, wait 2.5, C play gs, A play g2,
  wait 1.75, B play g+2, wait 1.55, D play wc, wait 2.1, D color green, A play gr, wait 1.5, D play gr,
  A play yr, wait 2.1, D play y2, wait 2.25, C play b2, wait 2, B play b9, A play br, wait 2, B play b7,
  wait 2.5, C play bs, A play b5, wait 2.2, B play b4, wait 2, C play br, wait 1.9, B play w4, wait 2.2,
  B color red, A draw, wait 1.75, D play ws, wait 2.15, D color green, wait 1.85, C play g5, wait 2.3,
  B play w, wait 2, B color red, A play r4, wait 2.15, D play r5, wait 1.7, C play w4, wait 2.4, C color
    yellow, wait 2.5, B draw, A play y5, wait 2.2, D play y9, wait 1.7, C play y2, wait 1.65, B play y3,
  A draw, wait 1.95, D play y5, wait 2, C draw, wait 1.7, B draw, wait 1.8, B play y1, A draw, wait 1.55,
  D play w4, wait 1.75, D color red, wait 3.85, C draw, wait 1.6, B play r+2, wait 2.35, D play b+2]
