# The reviewed values of this page. Written only by `irtbook accept`.
format: 1
values:
  all_positive: true
  any_dropped: false
  any_gaps: false
  any_reversed: false
  closest: "side and extreme"
  closest_r: 0.902769339  # 0.90
  closest_strength: "strongly"
  comparable: true
  content: "direction"
  credited: false
  description: ""
  flagged: false
  gain: 349.541747  # 350
  gap: 3.0557504  # 3.1
  gap_low: 3.07378202  # 3.1
  graded_wins: false
  has_style: true
  high: 5
  items: 6
  low: 1
  margin: 140.62379  # 141
  reliability: 0.697738217  # 0.70
  remarks: ""
  respondents: 300
  rows: 300
  separate: true
  several: true
  style_r: 0.0596177491  # 0.06
  style_strength: "hardly"
  title: "survey"
  too_close: false
  tree_wins: true
  typical_gap: 6.29705183  # 6.3
  weakest: "A4"
  weakest_r: 0.546153317  # 0.55
  widest: "direction"
  widest_sd: 2.3665526  # 2.37
  worst: "A2"
  worst_gap: 7.00612745  # 7.0
  tbl-correlations / direction and extreme / From: -0.112516143  # −0.11
  tbl-correlations / direction and extreme / To: 0.229983917  # 0.23
  tbl-correlations / direction and extreme / r: 0.0596177491  # 0.06
  tbl-correlations / side and direction / From: -0.116329049  # −0.12
  tbl-correlations / side and direction / To: 0.319434333  # 0.32
  tbl-correlations / side and direction / r: 0.104080891  # 0.10
  tbl-correlations / side and extreme / From: 0.709878818  # 0.71
  tbl-correlations / side and extreme / To: 0.994196033  # 0.99
  tbl-correlations / side and extreme / r: 0.902769339  # 0.90
  tbl-items / A1 / Mean: 2.93  # 2.93
  tbl-items / A1 / r: 0.568221854  # 0.57
  tbl-items / A2 / Mean: 3.04  # 3.04
  tbl-items / A2 / r: 0.609673713  # 0.61
  tbl-items / A3 / Mean: 2.94333333  # 2.94
  tbl-items / A3 / r: 0.555699186  # 0.56
  tbl-items / A4 / Mean: 2.91  # 2.91
  tbl-items / A4 / r: 0.546153317  # 0.55
  tbl-items / A5 / Mean: 3.07333333  # 3.07
  tbl-items / A5 / r: 0.604750617  # 0.60
  tbl-items / A6 / Mean: 2.90333333  # 2.90
  tbl-items / A6 / r: 0.596546821  # 0.60
  tbl-models / Graded response / AIC: 5221.84362  # 5,222
  tbl-models / Graded response / BIC: 5332.95709  # 5,333
  "tbl-models / Graded response / Log-lik.": -2580.92181  # −2,581
  tbl-models / Graded response / Parameters: 30
  "tbl-models / Tree, a θ per node / AIC": 5081.21983  # 5,081
  "tbl-models / Tree, a θ per node / BIC": 5170.1106  # 5,170
  "tbl-models / Tree, a θ per node / Log-lik.": -2516.60991  # −2,517
  "tbl-models / Tree, a θ per node / Parameters": 24
  "tbl-models / Tree, one θ / AIC": 5430.76157  # 5,431
  "tbl-models / Tree, one θ / BIC": 5501.13344  # 5,501
  "tbl-models / Tree, one θ / Log-lik.": -2696.38079  # −2,696
  "tbl-models / Tree, one θ / Parameters": 19
  tbl-thetas / direction / From: 1.97013217  # 1.97
  tbl-thetas / direction / Reliability: 0.697738217  # 0.70
  tbl-thetas / direction / SD: 2.3665526  # 2.37
  tbl-thetas / direction / To: 2.76297303  # 2.76
  tbl-thetas / extreme / From: 1.50710639  # 1.51
  tbl-thetas / extreme / Reliability: 0.73460007  # 0.73
  tbl-thetas / extreme / SD: 1.83021971  # 1.83
  tbl-thetas / extreme / To: 2.15333303  # 2.15
  tbl-thetas / side / From: 0.896106514  # 0.90
  tbl-thetas / side / Reliability: 0.700966606  # 0.70
  tbl-thetas / side / SD: 1.10059044  # 1.10
  tbl-thetas / side / To: 1.30507437  # 1.31
  tbl-tree / 1 / direction: 0.0  # 0
  tbl-tree / 1 / extreme: 1.0  # 1
  tbl-tree / 1 / side: 1.0  # 1
  tbl-tree / 2 / direction: 0.0  # 0
  tbl-tree / 2 / extreme: 0.0  # 0
  tbl-tree / 2 / side: 1.0  # 1
  tbl-tree / 3 / side: 0.0  # 0
  tbl-tree / 4 / direction: 1.0  # 1
  tbl-tree / 4 / extreme: 0.0  # 0
  tbl-tree / 4 / side: 1.0  # 1
  tbl-tree / 5 / direction: 1.0  # 1
  tbl-tree / 5 / extreme: 1.0  # 1
  tbl-tree / 5 / side: 1.0  # 1
  tbl-tree / Decisions in the data / direction: 1338.0  # 1,338
  tbl-tree / Decisions in the data / extreme: 1338.0  # 1,338
  tbl-tree / Decisions in the data / side: 1800.0  # 1,800
