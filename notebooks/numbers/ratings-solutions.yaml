# The reviewed values of this page. Written only by `irtbook accept`.
format: 3
values:
  aic_fall: 6692.63442  # 6,693
  disordered: 19
  large: 1000
  other_items: 20
  replicates: 40
  small: 100
  with_rest: 0.790337218  # 0.79
  with_twins: 0.94370476  # 0.94
  tbl-merged / As answered / AIC: 44290.5823  # 44,291
  tbl-merged / As answered / Disordered items: 5.0  # 5
  tbl-merged / As answered / Reliability: 0.808215735  # 0.808
  tbl-merged / Merged / AIC: 37597.9479  # 37,598
  tbl-merged / Merged / Disordered items: 0.0  # 0
  tbl-merged / Merged / Reliability: 0.800858184  # 0.801
  "tbl-picked / GPCM is true / 1,000 people": 40
  tbl-picked / GPCM is true / 100 people: 31
  "tbl-picked / Graded is true / 1,000 people": 40
  tbl-picked / Graded is true / 100 people: 32
  tbl-q3 / N1 and N2 / Excess: 0.149142071  # +0.15
  tbl-q3 / N1 and N2 / Q3: -0.272399348  # −0.27
  tbl-q3 / N1 and N3 / Excess: -0.132265955  # −0.13
  tbl-q3 / N1 and N3 / Q3: -0.41632484  # −0.42
  tbl-q3 / N1 and N4 / Excess: -0.149051521  # −0.15
  tbl-q3 / N1 and N4 / Q3: -0.325208588  # −0.33
  tbl-q3 / N1 and N5 / Excess: -0.0860402044  # −0.09
  tbl-q3 / N1 and N5 / Q3: -0.239862735  # −0.24
  tbl-q3 / N2 and N3 / Excess: -0.10444713  # −0.10
  tbl-q3 / N2 and N3 / Q3: -0.366989858  # −0.37
  tbl-q3 / N2 and N4 / Excess: -0.13080898  # −0.13
  tbl-q3 / N2 and N4 / Q3: -0.294838652  # −0.29
  tbl-q3 / N2 and N5 / Excess: -0.120516552  # −0.12
  tbl-q3 / N2 and N5 / Q3: -0.262644214  # −0.26
  tbl-q3 / N3 and N4 / Excess: 0.247980313  # +0.25
  tbl-q3 / N3 and N4 / Q3: 0.136415196  # +0.14
  tbl-q3 / N3 and N5 / Excess: 0.138162572  # +0.14
  tbl-q3 / N3 and N5 / Q3: 0.0407853765  # +0.04
  tbl-q3 / N4 and N5 / Excess: 0.188685426  # +0.19
  tbl-q3 / N4 and N5 / Q3: 0.124753373  # +0.12
  tbl-scales / Agreeableness / Disordered: 5.0  # 5
  tbl-scales / Agreeableness / GPCM: 396.71098  # 397
  tbl-scales / Agreeableness / Partial credit: 847.616189  # 848
  tbl-scales / Agreeableness / Rating scale: 1254.308  # 1,254
  tbl-scales / Agreeableness / Sequential: 370.400846  # 370
  tbl-scales / Conscientiousness / Disordered: 5.0  # 5
  tbl-scales / Conscientiousness / GPCM: 354.639315  # 355
  tbl-scales / Conscientiousness / Partial credit: 398.28263  # 398
  tbl-scales / Conscientiousness / Rating scale: 884.858934  # 885
  tbl-scales / Conscientiousness / Sequential: 41.0947814  # 41
  tbl-scales / Extraversion / Disordered: 5.0  # 5
  tbl-scales / Extraversion / GPCM: 260.667369  # 261
  tbl-scales / Extraversion / Partial credit: 363.600176  # 364
  tbl-scales / Extraversion / Rating scale: 906.477236  # 906
  tbl-scales / Extraversion / Sequential: 214.676413  # 215
  tbl-scales / Openness / Disordered: 4.0  # 4
  tbl-scales / Openness / GPCM: 336.25949  # 336
  tbl-scales / Openness / Partial credit: 517.696098  # 518
  tbl-scales / Openness / Rating scale: 904.297137  # 904
  tbl-scales / Openness / Sequential: 62.1929087  # 62
shown:  # data: count, least, mean, greatest, and two sums that notice any one change
  tbl-merged:
    rows: ["As answered", "Merged"]
    columns: ["Disordered items", "Reliability", "AIC"]
  tbl-picked:
    rows: ["Graded is true", "GPCM is true"]
    columns: ["100 people", "1,000 people"]
  tbl-q3:
    rows: ["N3 and N4", "N4 and N5", "N1 and N2", "N3 and N5", "N1 and N5", "N2 and N3", "N2 and N5", "N2 and N4", "N1 and N3", "N1 and N4"]
    columns: ["Q3", "Excess"]
  tbl-scales:
    rows: ["Agreeableness", "Conscientiousness", "Extraversion", "Openness"]
    columns: ["GPCM", "Sequential", "Partial credit", "Rating scale", "Disordered"]
runs:  # which computation was reviewed, and on what kind of machine
  tbl-picked: a605d223f4 on 433105
