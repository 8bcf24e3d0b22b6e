# The reviewed values of this page. Written only by `irtbook accept`.
format: 1
values:
  gain: 408.957241  # 409
  people: 316
  r: 0.384800467  # 0.38
