# The reviewed values of this page. Written only by `irtbook accept`.
format: 3
values:
  ability_mean: {value: -0.540084113, mcse: 0.0046, shown: {".2f": "−0.54"}}
  ability_sd: {value: 1.34962978, mcse: 0.00071, shown: {".2f": "1.35"}}
  always: 9
  answers: 7102
  beta_0: {value: -0.197375816, mcse: 0.0051, shown: {".1f": "−0.2"}}
  both: 5
  chains: 4
  coefficient_prior: "N(0, 1)"
  domains: 25
  draws: 1000
  empty_cells: 2
  english: 2563
  english_share: {value: 0.360884258, shown: {".0%": "36%"}}
  expected_always: {value: 1.451, mcse: 0.043, shown: {".1f": "1.5"}}
  feast_observed: {value: 0.133333333, shown: {".1%": "13.3%"}}
  feast_phi: {value: 0.0181824608, mcse: 0.00028, shown: {".0%": "2%"}}
  feast_share: {value: 0.142275491, mcse: 0.00024, shown: {".1%": "14.2%"}}
  findings: 8
  from_always: {value: 0.394736842, shown: {".0%": "39%"}}
  group_people: 79
  group_total: {value: 12.8793442, mcse: 0.007, shown: {".1f": "12.9"}}
  half: 25
  half_high: {value: 0.394715901, shown: {".2f": "0.39"}}
  half_low: {value: -0.147910728, shown: {".2f": "−0.15"}}
  information_within: {value: 0.963019898, mcse: 0.00027, shown: {".0%": "96%"}}
  level_total: {value: 8.44845384, mcse: 0.0058, shown: {".1f": "8.4"}}
  low_step: {value: 0.903464767, mcse: 0.002, shown: {".1f": "0.9"}}
  middle_step: {value: 6.77742687, mcse: 0.006, shown: {".1f": "6.8"}}
  normal_within: {value: 0.997300204, shown: {".1%": "99.7%"}}
  oldest: 9
  origin_sd: {value: 0.333333333, shown: {".2f": "0.33"}}
  overtaken: 9
  p_accepted: {value: 0.92925, mcse: 0.0046, shown: {".2f": "0.93"}}
  p_both: {value: 0.7375, mcse: 0.0069, shown: {".2f": "0.74"}}
  p_customary: {value: 0.8985, mcse: 0.0055, shown: {".2f": "0.90"}}
  p_customary_rest: {value: 0.997, mcse: 0.0011, shown: {".2f": "1.00"}}
  p_friends: {value: 0.889, mcse: 0.0056, shown: {".2f": "0.89"}}
  p_friends_twice: {value: 0.463, mcse: 0.007, shown: {".2f": "0.46"}}
  p_kamadipw: {value: 0.81975, mcse: 0.0067, shown: {".2f": "0.82"}}
  p_madolenihmw: {value: 0.929, mcse: 0.0046, shown: {".2f": "0.93"}}
  p_no_diploma: {value: 1.0, mcse: 0.00035, shown: {".2f": "1.00"}}
  p_no_high_school: {value: 1.0, mcse: 0.00035, shown: {".2f": "1.00"}}
  p_none: {value: 0.969, mcse: 0.0033, shown: {".2f": "0.97"}}
  p_private: {value: 1.0, mcse: 0.00035, shown: {".2f": "1.00"}}
  p_private_top: {value: 0.53675, mcse: 0.0063, shown: {".2f": "0.54"}}
  p_towns: {value: 0.99775, mcse: 0.00093, shown: {".2f": "1.00"}}
  p_tv: {value: 0.96475, mcse: 0.0033, shown: {".2f": "0.96"}}
  p_women: {value: 0.95425, mcse: 0.0038, shown: {".2f": "0.95"}}
  p_young: {value: 1.0, mcse: 0.00035, shown: {".2f": "1.00"}}
  pair_expected: {value: 0.425694867, mcse: 0.0038, shown: {".2f": "0.43"}}
  pair_seen: {value: 0.796320555, shown: {".2f": "0.80"}}
  patterns: 100
  people: 290
  people_within: {value: 0.956005064, mcse: 0.00036, shown: {".0%": "96%"}}
  questionnaires: 304
  r_total: {value: 0.970300461, shown: {".2f": "0.97"}}
  se_average: {value: 0.257917407, mcse: 0.00024, shown: {".2f": "0.26"}}
  se_low: {value: 0.836052387, mcse: 0.00092, shown: {".1f": "0.8"}}
  terms: 24
  test_items: 50
  tv_easiness: {value: 1.30509241, mcse: 0.0047, shown: {".1f": "1.3"}}
  tv_observed: {value: 0.687719298, shown: {".0%": "69%", ".1%": "68.8%"}}
  tv_phi: {value: 0.903385649, mcse: 0.00043, shown: {".0%": "90%"}}
  tv_share: {value: 0.676206815, mcse: 0.0003, shown: {".0%": "68%", ".1%": "67.6%"}}
  weak_domains: {value: 2, shown: {"": "2", ",.0f": "2"}}
  with_background: 291
  with_village: {value: 301, shown: {"": "301", ",.0f": "301"}}
  women_lead: {value: 0.215280764, mcse: 0.0016, shown: {".2f": "0.22"}}
  young_lead: {value: 0.830141017, mcse: 0.0024, shown: {".1f": "0.8"}}
  young_passes: {value: 13.73025, mcse: 0.016, shown: {".0f": "14"}}
  "tbl-poisson / Aged 18–24 / 2PL": {value: 1.0, mcse: 0.00035, shown: {".2f": "1.00"}}
  "tbl-poisson / Aged 18–24 / Found": "more"
  "tbl-poisson / Aged 18–24 / From": {value: 1.22739677, shown: {".2f": "1.23"}}
  "tbl-poisson / Aged 18–24 / Ratio": {value: 1.49540086, shown: {".2f": "1.50"}}
  "tbl-poisson / Aged 18–24 / To": {value: 1.82192407, shown: {".2f": "1.82"}}
  "tbl-poisson / Aged 45–54 / 2PL": {value: 0.98025, mcse: 0.0024, shown: {".2f": "0.98"}}
  "tbl-poisson / Aged 45–54 / Found": "less"
  "tbl-poisson / Aged 45–54 / From": {value: 0.697847689, shown: {".2f": "0.70"}}
  "tbl-poisson / Aged 45–54 / Ratio": {value: 0.827538079, shown: {".2f": "0.83"}}
  "tbl-poisson / Aged 45–54 / To": {value: 0.981330573, shown: {".2f": "0.98"}}
  "tbl-poisson / Aged 55–64 / 2PL": {value: 0.6795, mcse: 0.0071, shown: {".2f": "0.68"}}
  "tbl-poisson / Aged 55–64 / Found": "more"
  "tbl-poisson / Aged 55–64 / From": {value: 0.829113601, shown: {".2f": "0.83"}}
  "tbl-poisson / Aged 55–64 / Ratio": {value: 1.02548232, shown: {".2f": "1.03"}}
  "tbl-poisson / Aged 55–64 / To": {value: 1.26835934, shown: {".2f": "1.27"}}
  "tbl-poisson / Bachelor's degree / 2PL": {value: 0.9485, mcse: 0.0039, shown: {".2f": "0.95"}}
  "tbl-poisson / Bachelor's degree / Found": "more"
  "tbl-poisson / Bachelor's degree / From": {value: 1.03081134, shown: {".2f": "1.03"}}
  "tbl-poisson / Bachelor's degree / Ratio": {value: 1.21446133, shown: {".2f": "1.21"}}
  "tbl-poisson / Bachelor's degree / To": {value: 1.43083052, shown: {".2f": "1.43"}}
  tbl-poisson / High-school diploma / 2PL: {value: 0.767, mcse: 0.0068, shown: {".2f": "0.77"}}
  tbl-poisson / High-school diploma / Found: "more"
  tbl-poisson / High-school diploma / From: {value: 0.897917363, shown: {".2f": "0.90"}}
  tbl-poisson / High-school diploma / Ratio: {value: 1.06166055, shown: {".2f": "1.06"}}
  tbl-poisson / High-school diploma / To: {value: 1.25526375, shown: {".2f": "1.26"}}
  tbl-poisson / No diploma / 2PL: {value: 1.0, mcse: 0.00035, shown: {".2f": "1.00"}}
  tbl-poisson / No diploma / Found: "less"
  tbl-poisson / No diploma / From: {value: 0.520283329, shown: {".2f": "0.52"}}
  tbl-poisson / No diploma / Ratio: {value: 0.635138799, shown: {".2f": "0.64"}}
  tbl-poisson / No diploma / To: {value: 0.775349259, shown: {".2f": "0.78"}}
  tbl-poisson / Public elementary / 2PL: {value: 0.95225, mcse: 0.004, shown: {".2f": "0.95"}}
  tbl-poisson / Public elementary / Found: "less"
  tbl-poisson / Public elementary / From: {value: 0.768034044, shown: {".2f": "0.77"}}
  tbl-poisson / Public elementary / Ratio: {value: 0.855665478, shown: {".2f": "0.86"}}
  tbl-poisson / Public elementary / To: {value: 0.953295517, shown: {".2f": "0.95"}}
  tbl-poisson / Public high school / 2PL: {value: 0.51375, mcse: 0.0066, shown: {".2f": "0.51"}}
  tbl-poisson / Public high school / Found: "more"
  tbl-poisson / Public high school / From: {value: 0.906569824, shown: {".2f": "0.91"}}
  tbl-poisson / Public high school / Ratio: {value: 1.05877187, shown: {".2f": "1.06"}}
  tbl-poisson / Public high school / To: {value: 1.23652678, shown: {".2f": "1.24"}}
  "tbl-priors / Mean easiness, β₀ / From": {value: -0.996766268, mcse: 0.033, shown: {".1f": "−1.0"}}
  "tbl-priors / Mean easiness, β₀ / Mean": {value: -0.210313705, mcse: 0.0054, shown: {".2f": "−0.21"}}
  "tbl-priors / Mean easiness, β₀ / Prior": "N(0, 1)"
  "tbl-priors / Mean easiness, β₀ / To": {value: 0.595121932, mcse: 0.029, shown: {".1f": "0.6"}}
  "tbl-priors / Mean log discrimination, β₁ / From": {value: 0.429431588, mcse: 0.0056, shown: {".1f": "0.4"}}
  "tbl-priors / Mean log discrimination, β₁ / Mean": {value: 0.63991048, mcse: 0.0016, shown: {".2f": "0.64"}}
  "tbl-priors / Mean log discrimination, β₁ / Prior": "N(0.5, 1)"
  "tbl-priors / Mean log discrimination, β₁ / To": {value: 0.845393121, mcse: 0.0063, shown: {".1f": "0.8"}}
  tbl-priors / SD of easiness / From: {value: 0.830034734, mcse: 0.0067, shown: {".1f": "0.8"}}
  tbl-priors / SD of easiness / Mean: {value: 1.11670074, mcse: 0.0029, shown: {".2f": "1.12"}}
  tbl-priors / SD of easiness / Prior: "half-N(0, 1)"
  tbl-priors / SD of easiness / To: {value: 1.49168331, mcse: 0.017, shown: {".1f": "1.5"}}
  tbl-priors / SD of log discrimination / From: {value: 0.282717319, mcse: 0.002, shown: {".1f": "0.3"}}
  tbl-priors / SD of log discrimination / Mean: {value: 0.403250333, mcse: 0.0012, shown: {".2f": "0.40"}}
  tbl-priors / SD of log discrimination / Prior: "half-N(0, 1)"
  tbl-priors / SD of log discrimination / To: {value: 0.574578519, mcse: 0.0067, shown: {".1f": "0.6"}}
  tbl-priors / Their correlation / From: {value: -0.190785843, mcse: 0.0094, shown: {".1f": "−0.2"}}
  tbl-priors / Their correlation / Mean: {value: 0.217965726, mcse: 0.0029, shown: {".2f": "0.22"}}
  tbl-priors / Their correlation / Prior: "LKJ(2)"
  tbl-priors / Their correlation / To: {value: 0.57753039, mcse: 0.0081, shown: {".1f": "0.6"}}
  tbl-published / Attending a Kamadipw / Lower: {value: 0.75030435, mcse: 0.017, shown: {".0f": "1"}}
  tbl-published / Attending a Kamadipw / Upper: {value: 4.15942103, mcse: 0.049, shown: {".0f": "4"}}
  "tbl-published / Attending a Kamadipw / Φ(mean)": {value: 1.81824608, mcse: 0.028, shown: {".0f": "2"}}
  tbl-published / Attending funerals / Lower: {value: 2.97991499, mcse: 0.028, shown: {".0f": "3"}}
  tbl-published / Attending funerals / Upper: {value: 9.30329341, mcse: 0.058, shown: {".0f": "9"}}
  "tbl-published / Attending funerals / Φ(mean)": {value: 5.42648431, mcse: 0.038, shown: {".0f": "5"}}
  tbl-published / Being accepted in Pohnpei / Lower: {value: 16.0321513, mcse: 0.12, shown: {".0f": "16"}}
  tbl-published / Being accepted in Pohnpei / Upper: {value: 34.1298058, mcse: 0.14, shown: {".0f": "34"}}
  "tbl-published / Being accepted in Pohnpei / Φ(mean)": {value: 24.0625988, mcse: 0.13, shown: {".0f": "24"}}
  tbl-published / Being successful / Lower: {value: 75.8826989, mcse: 0.082, shown: {".0f": "76"}}
  tbl-published / Being successful / Upper: {value: 88.9725518, mcse: 0.051, shown: {".0f": "89"}}
  "tbl-published / Being successful / Φ(mean)": {value: 83.2478627, mcse: 0.059, shown: {".0f": "83"}}
  tbl-published / Drinking Sakau en Pohnpei / Lower: {value: 1.5855327, mcse: 0.021, shown: {".0f": "2"}}
  tbl-published / Drinking Sakau en Pohnpei / Upper: {value: 6.11710368, mcse: 0.051, shown: {".0f": "6"}}
  "tbl-published / Drinking Sakau en Pohnpei / Φ(mean)": {value: 3.21974755, mcse: 0.03, shown: {".0f": "3"}}
  tbl-published / Getting a good education / Lower: {value: 78.8676867, mcse: 0.078, shown: {".0f": "79"}}
  tbl-published / Getting a good education / Upper: {value: 90.6767336, mcse: 0.043, shown: {".0f": "91"}}
  "tbl-published / Getting a good education / Φ(mean)": {value: 85.5806881, mcse: 0.053, shown: {".0f": "86"}}
  tbl-published / Getting a good job / Lower: {value: 74.6851397, mcse: 0.078, shown: {".0f": "75"}}
  tbl-published / Getting a good job / Upper: {value: 88.1386456, mcse: 0.049, shown: {".0f": "88"}}
  "tbl-published / Getting a good job / Φ(mean)": {value: 82.2091203, mcse: 0.056, shown: {".0f": "82"}}
  tbl-published / Getting money / Lower: {value: 71.0834082, mcse: 0.089, shown: {".0f": "71"}}
  tbl-published / Getting money / Upper: {value: 85.8030078, mcse: 0.058, shown: {".0f": "86"}}
  "tbl-published / Getting money / Φ(mean)": {value: 79.2060956, mcse: 0.067, shown: {".0f": "79"}}
  tbl-published / Going to church / Lower: {value: 9.31931573, mcse: 0.061, shown: {".0f": "9"}}
  tbl-published / Going to church / Upper: {value: 21.6781406, mcse: 0.087, shown: {".0f": "22"}}
  "tbl-published / Going to church / Φ(mean)": {value: 14.6083724, mcse: 0.068, shown: {".0f": "15"}}
  tbl-published / Going to the store / Lower: {value: 16.9518258, mcse: 0.07, shown: {".0f": "17"}}
  tbl-published / Going to the store / Upper: {value: 33.2701512, mcse: 0.097, shown: {".0f": "33"}}
  "tbl-published / Going to the store / Φ(mean)": {value: 24.3606299, mcse: 0.076, shown: {".0f": "24"}}
  tbl-published / Happy relationships / Lower: {value: 27.0174471, mcse: 0.094, shown: {".0f": "27"}}
  tbl-published / Happy relationships / Upper: {value: 46.4976025, mcse: 0.11, shown: {".0f": "46"}}
  "tbl-published / Happy relationships / Φ(mean)": {value: 36.2991062, mcse: 0.093, shown: {".0f": "36"}}
  tbl-published / Listening to the radio / Lower: {value: 47.8217472, mcse: 0.1, shown: {".0f": "48"}}
  tbl-published / Listening to the radio / Upper: {value: 67.7104814, mcse: 0.09, shown: {".0f": "68"}}
  "tbl-published / Listening to the radio / Φ(mean)": {value: 58.0314568, mcse: 0.086, shown: {".0f": "58"}}
  tbl-published / Making friends / Lower: {value: 38.0302901, mcse: 0.092, shown: {".0f": "38"}}
  tbl-published / Making friends / Upper: {value: 58.1254676, mcse: 0.093, shown: {".0f": "58"}}
  "tbl-published / Making friends / Φ(mean)": {value: 48.0093958, mcse: 0.085, shown: {".0f": "48"}}
  tbl-published / Reading / Lower: {value: 71.2054829, mcse: 0.086, shown: {".0f": "71"}}
  tbl-published / Reading / Upper: {value: 85.8438126, mcse: 0.056, shown: {".0f": "86"}}
  "tbl-published / Reading / Φ(mean)": {value: 79.2873273, mcse: 0.065, shown: {".0f": "79"}}
  tbl-published / Talking in Kolonia / Lower: {value: 9.52533954, mcse: 0.06, shown: {".0f": "10"}}
  tbl-published / Talking in Kolonia / Upper: {value: 22.2830646, mcse: 0.096, shown: {".0f": "22"}}
  "tbl-published / Talking in Kolonia / Φ(mean)": {value: 14.9833765, mcse: 0.07, shown: {".0f": "15"}}
  tbl-published / Talking in the villages / Lower: {value: 1.99568433, mcse: 0.025, shown: {".0f": "2"}}
  tbl-published / Talking in the villages / Upper: {value: 7.07428545, mcse: 0.054, shown: {".0f": "7"}}
  "tbl-published / Talking in the villages / Φ(mean)": {value: 3.8767831, mcse: 0.034, shown: {".0f": "4"}}
  "tbl-published / Talking with U.S. relatives / Lower": {value: 35.8836552, mcse: 0.1, shown: {".0f": "36"}}
  "tbl-published / Talking with U.S. relatives / Upper": {value: 56.3608662, mcse: 0.1, shown: {".0f": "56"}}
  "tbl-published / Talking with U.S. relatives / Φ(mean)": {value: 45.9687796, mcse: 0.094, shown: {".0f": "46"}}
  tbl-published / Talking with a chief / Lower: {value: 2.03474483, mcse: 0.021, shown: {".0f": "2"}}
  tbl-published / Talking with a chief / Upper: {value: 6.97249985, mcse: 0.049, shown: {".0f": "7"}}
  "tbl-published / Talking with a chief / Φ(mean)": {value: 3.88696036, mcse: 0.03, shown: {".0f": "4"}}
  tbl-published / Talking with neighbours / Lower: {value: 14.0091035, mcse: 0.077, shown: {".0f": "14"}}
  tbl-published / Talking with neighbours / Upper: {value: 29.7639063, mcse: 0.11, shown: {".0f": "30"}}
  "tbl-published / Talking with neighbours / Φ(mean)": {value: 20.9917658, mcse: 0.083, shown: {".0f": "21"}}
  tbl-published / Talking with officials / Lower: {value: 53.0930094, mcse: 0.099, shown: {".0f": "53"}}
  tbl-published / Talking with officials / Upper: {value: 72.2221138, mcse: 0.08, shown: {".0f": "72"}}
  "tbl-published / Talking with officials / Φ(mean)": {value: 63.0578308, mcse: 0.081, shown: {".0f": "63"}}
  tbl-published / Talking with school friends / Lower: {value: 36.8133803, mcse: 0.098, shown: {".0f": "37"}}
  tbl-published / Talking with school friends / Upper: {value: 56.9350506, mcse: 0.099, shown: {".0f": "57"}}
  "tbl-published / Talking with school friends / Φ(mean)": {value: 46.7719277, mcse: 0.091, shown: {".0f": "47"}}
  tbl-published / Talking with teachers / Lower: {value: 74.9189533, mcse: 0.08, shown: {".0f": "75"}}
  tbl-published / Talking with teachers / Upper: {value: 88.2686925, mcse: 0.049, shown: {".0f": "88"}}
  "tbl-published / Talking with teachers / Φ(mean)": {value: 82.3880275, mcse: 0.058, shown: {".0f": "82"}}
  tbl-published / Using Facebook / Lower: {value: 56.0137699, mcse: 0.1, shown: {".0f": "56"}}
  tbl-published / Using Facebook / Upper: {value: 74.8228063, mcse: 0.083, shown: {".0f": "75"}}
  "tbl-published / Using Facebook / Φ(mean)": {value: 65.9198522, mcse: 0.084, shown: {".0f": "66"}}
  tbl-published / Watching TV / Lower: {value: 85.0334621, mcse: 0.065, shown: {".0f": "85"}}
  tbl-published / Watching TV / Upper: {value: 94.1059494, mcse: 0.034, shown: {".0f": "94"}}
  "tbl-published / Watching TV / Φ(mean)": {value: 90.3385649, mcse: 0.043, shown: {".0f": "90"}}
  tbl-published / Writing / Lower: {value: 73.7240733, mcse: 0.084, shown: {".0f": "74"}}
  tbl-published / Writing / Upper: {value: 87.5040792, mcse: 0.054, shown: {".0f": "88"}}
  "tbl-published / Writing / Φ(mean)": {value: 81.4022044, mcse: 0.062, shown: {".0f": "81"}}
  tbl-shares / Attending a Kamadipw / From: {value: 0.106241415, mcse: 0.00068, shown: {".0%": "11%"}}
  tbl-shares / Attending a Kamadipw / Kind: "Customary practice"
  tbl-shares / Attending a Kamadipw / Model: {value: 0.142275491, mcse: 0.00024, shown: {".0%": "14%"}}
  tbl-shares / Attending a Kamadipw / Observed: {value: 0.133333333, shown: {".0%": "13%"}}
  tbl-shares / Attending a Kamadipw / To: {value: 0.183058597, mcse: 0.001, shown: {".0%": "18%"}}
  tbl-shares / Attending funerals / From: {value: 0.0500983531, mcse: 0.00064, shown: {".0%": "5%"}}
  tbl-shares / Attending funerals / Kind: "Customary practice"
  tbl-shares / Attending funerals / Model: {value: 0.0792048178, mcse: 0.00021, shown: {".0%": "8%"}}
  tbl-shares / Attending funerals / Observed: {value: 0.0671378092, shown: {".0%": "7%"}}
  tbl-shares / Attending funerals / To: {value: 0.113078332, mcse: 0.00091, shown: {".0%": "11%"}}
  tbl-shares / Being accepted in Pohnpei / From: {value: 0.261672596, mcse: 0.0015, shown: {".0%": "26%"}}
  tbl-shares / Being accepted in Pohnpei / Kind: "Social solidarity"
  tbl-shares / Being accepted in Pohnpei / Model: {value: 0.311893437, mcse: 0.00032, shown: {".0%": "31%"}}
  tbl-shares / Being accepted in Pohnpei / Observed: {value: 0.309859155, shown: {".0%": "31%"}}
  tbl-shares / Being accepted in Pohnpei / To: {value: 0.362600141, mcse: 0.0015, shown: {".0%": "36%"}}
  tbl-shares / Being successful / From: {value: 0.540936519, mcse: 0.0015, shown: {".0%": "54%"}}
  tbl-shares / Being successful / Kind: "Occupation"
  tbl-shares / Being successful / Model: {value: 0.591845241, mcse: 0.00031, shown: {".0%": "59%"}}
  tbl-shares / Being successful / Observed: {value: 0.604240283, shown: {".0%": "60%"}}
  tbl-shares / Being successful / To: {value: 0.640567203, mcse: 0.0015, shown: {".0%": "64%"}}
  tbl-shares / Drinking Sakau en Pohnpei / From: {value: 0.0533127161, mcse: 0.00057, shown: {".0%": "5%"}}
  tbl-shares / Drinking Sakau en Pohnpei / Kind: "Customary practice"
  tbl-shares / Drinking Sakau en Pohnpei / Model: {value: 0.0834048026, mcse: 0.00021, shown: {".0%": "8%"}}
  tbl-shares / Drinking Sakau en Pohnpei / Observed: {value: 0.074204947, shown: {".0%": "7%"}}
  tbl-shares / Drinking Sakau en Pohnpei / To: {value: 0.118234894, mcse: 0.00094, shown: {".0%": "12%"}}
  tbl-shares / Getting a good education / From: {value: 0.575178357, mcse: 0.0016, shown: {".0%": "58%"}}
  tbl-shares / Getting a good education / Kind: "Education"
  tbl-shares / Getting a good education / Model: {value: 0.625248191, mcse: 0.00032, shown: {".0%": "63%"}}
  tbl-shares / Getting a good education / Observed: {value: 0.638596491, shown: {".0%": "64%"}}
  tbl-shares / Getting a good education / To: {value: 0.672922273, mcse: 0.0012, shown: {".0%": "67%"}}
  tbl-shares / Getting a good job / From: {value: 0.537408262, mcse: 0.0013, shown: {".0%": "54%"}}
  tbl-shares / Getting a good job / Kind: "Occupation"
  tbl-shares / Getting a good job / Model: {value: 0.588298046, mcse: 0.00028, shown: {".0%": "59%"}}
  tbl-shares / Getting a good job / Observed: {value: 0.598591549, shown: {".0%": "60%"}}
  tbl-shares / Getting a good job / To: {value: 0.637961315, mcse: 0.0011, shown: {".0%": "64%"}}
  tbl-shares / Getting money / From: {value: 0.517247018, mcse: 0.0016, shown: {".0%": "52%"}}
  tbl-shares / Getting money / Kind: "Occupation"
  tbl-shares / Getting money / Model: {value: 0.566614426, mcse: 0.00031, shown: {".0%": "57%"}}
  tbl-shares / Getting money / Observed: {value: 0.578947368, shown: {".0%": "58%"}}
  tbl-shares / Getting money / To: {value: 0.61570883, mcse: 0.00086, shown: {".0%": "62%"}}
  tbl-shares / Going to church / From: {value: 0.125957757, mcse: 0.00098, shown: {".0%": "13%"}}
  tbl-shares / Going to church / Kind: "Customary practice"
  tbl-shares / Going to church / Model: {value: 0.163909328, mcse: 0.00027, shown: {".0%": "16%"}}
  tbl-shares / Going to church / Observed: {value: 0.147368421, shown: {".0%": "15%"}}
  tbl-shares / Going to church / To: {value: 0.204344408, mcse: 0.0011, shown: {".0%": "20%"}}
  tbl-shares / Going to the store / From: {value: 0.179292042, mcse: 0.0011, shown: {".0%": "18%"}}
  tbl-shares / Going to the store / Kind: "General"
  tbl-shares / Going to the store / Model: {value: 0.219914731, mcse: 0.00027, shown: {".0%": "22%"}}
  tbl-shares / Going to the store / Observed: {value: 0.203508772, shown: {".0%": "20%"}}
  tbl-shares / Going to the store / To: {value: 0.26270213, mcse: 0.0012, shown: {".0%": "26%"}}
  tbl-shares / Happy relationships / From: {value: 0.261707063, mcse: 0.0013, shown: {".0%": "26%"}}
  tbl-shares / Happy relationships / Kind: "Social solidarity"
  tbl-shares / Happy relationships / Model: {value: 0.308483387, mcse: 0.00031, shown: {".0%": "31%"}}
  tbl-shares / Happy relationships / Observed: {value: 0.299295775, shown: {".0%": "30%"}}
  tbl-shares / Happy relationships / To: {value: 0.357017095, mcse: 0.0013, shown: {".0%": "36%"}}
  tbl-shares / Listening to the radio / From: {value: 0.369557074, mcse: 0.0016, shown: {".0%": "37%"}}
  tbl-shares / Listening to the radio / Kind: "Media"
  tbl-shares / Listening to the radio / Model: {value: 0.41892743, mcse: 0.0003, shown: {".0%": "42%"}}
  tbl-shares / Listening to the radio / Observed: {value: 0.4204947, shown: {".0%": "42%"}}
  tbl-shares / Listening to the radio / To: {value: 0.467366575, mcse: 0.001, shown: {".0%": "47%"}}
  tbl-shares / Making friends / From: {value: 0.301790052, mcse: 0.00098, shown: {".0%": "30%"}}
  tbl-shares / Making friends / Kind: "Social solidarity"
  tbl-shares / Making friends / Model: {value: 0.346702937, mcse: 0.00029, shown: {".0%": "35%"}}
  tbl-shares / Making friends / Observed: {value: 0.340350877, shown: {".0%": "34%"}}
  tbl-shares / Making friends / To: {value: 0.392837478, mcse: 0.0011, shown: {".0%": "39%"}}
  tbl-shares / Reading / From: {value: 0.521558431, mcse: 0.0011, shown: {".0%": "52%"}}
  tbl-shares / Reading / Kind: "Media"
  tbl-shares / Reading / Model: {value: 0.569257883, mcse: 0.00032, shown: {".0%": "57%"}}
  tbl-shares / Reading / Observed: {value: 0.58245614, shown: {".0%": "58%"}}
  tbl-shares / Reading / To: {value: 0.61577068, mcse: 0.00097, shown: {".0%": "62%"}}
  tbl-shares / Talking in Kolonia / From: {value: 0.138535054, mcse: 0.00087, shown: {".0%": "14%"}}
  tbl-shares / Talking in Kolonia / Kind: "Social solidarity"
  tbl-shares / Talking in Kolonia / Model: {value: 0.178831949, mcse: 0.00024, shown: {".0%": "18%"}}
  tbl-shares / Talking in Kolonia / Observed: {value: 0.165492958, shown: {".0%": "17%"}}
  tbl-shares / Talking in Kolonia / To: {value: 0.221089605, mcse: 0.00053, shown: {".0%": "22%"}}
  tbl-shares / Talking in the villages / From: {value: 0.0538778785, mcse: 0.00053, shown: {".0%": "5%"}}
  tbl-shares / Talking in the villages / Kind: "Social solidarity"
  tbl-shares / Talking in the villages / Model: {value: 0.0822098835, mcse: 0.00021, shown: {".0%": "8%"}}
  tbl-shares / Talking in the villages / Observed: {value: 0.0731707317, shown: {".0%": "7%"}}
  tbl-shares / Talking in the villages / To: {value: 0.115459242, mcse: 0.00079, shown: {".0%": "12%"}}
  "tbl-shares / Talking with U.S. relatives / From": {value: 0.308072565, mcse: 0.0014, shown: {".0%": "31%"}}
  "tbl-shares / Talking with U.S. relatives / Kind": "Social solidarity"
  "tbl-shares / Talking with U.S. relatives / Model": {value: 0.356127764, mcse: 0.0003, shown: {".0%": "36%"}}
  "tbl-shares / Talking with U.S. relatives / Observed": {value: 0.34751773, shown: {".0%": "35%"}}
  "tbl-shares / Talking with U.S. relatives / To": {value: 0.404265273, mcse: 0.0012, shown: {".0%": "40%"}}
  tbl-shares / Talking with a chief / From: {value: 0.0363451039, mcse: 0.00056, shown: {".0%": "4%"}}
  tbl-shares / Talking with a chief / Kind: "Customary practice"
  tbl-shares / Talking with a chief / Model: {value: 0.0613807615, mcse: 0.00019, shown: {".0%": "6%"}}
  tbl-shares / Talking with a chief / Observed: {value: 0.0530035336, shown: {".0%": "5%"}}
  tbl-shares / Talking with a chief / To: {value: 0.0926843656, mcse: 0.00086, shown: {".0%": "9%"}}
  tbl-shares / Talking with neighbours / From: {value: 0.196516305, mcse: 0.0019, shown: {".0%": "20%"}}
  tbl-shares / Talking with neighbours / Kind: "Social solidarity"
  tbl-shares / Talking with neighbours / Model: {value: 0.243530657, mcse: 0.00028, shown: {".0%": "24%"}}
  tbl-shares / Talking with neighbours / Observed: {value: 0.235087719, shown: {".0%": "24%"}}
  tbl-shares / Talking with neighbours / To: {value: 0.291635256, mcse: 0.0016, shown: {".0%": "29%"}}
  tbl-shares / Talking with officials / From: {value: 0.398908062, mcse: 0.0014, shown: {".0%": "40%"}}
  tbl-shares / Talking with officials / Kind: "General"
  tbl-shares / Talking with officials / Model: {value: 0.446568668, mcse: 0.0003, shown: {".0%": "45%"}}
  tbl-shares / Talking with officials / Observed: {value: 0.447552448, shown: {".0%": "45%"}}
  tbl-shares / Talking with officials / To: {value: 0.495014172, mcse: 0.0015, shown: {".0%": "50%"}}
  tbl-shares / Talking with school friends / From: {value: 0.297183878, mcse: 0.0013, shown: {".0%": "30%"}}
  tbl-shares / Talking with school friends / Kind: "Education"
  tbl-shares / Talking with school friends / Model: {value: 0.341983972, mcse: 0.00028, shown: {".0%": "34%"}}
  tbl-shares / Talking with school friends / Observed: {value: 0.333333333, shown: {".0%": "33%"}}
  tbl-shares / Talking with school friends / To: {value: 0.389905783, mcse: 0.0013, shown: {".0%": "39%"}}
  tbl-shares / Talking with teachers / From: {value: 0.548099332, mcse: 0.0017, shown: {".0%": "55%"}}
  tbl-shares / Talking with teachers / Kind: "Education"
  tbl-shares / Talking with teachers / Model: {value: 0.596996286, mcse: 0.0003, shown: {".0%": "60%"}}
  tbl-shares / Talking with teachers / Observed: {value: 0.612099644, shown: {".0%": "61%"}}
  tbl-shares / Talking with teachers / To: {value: 0.643895427, mcse: 0.0012, shown: {".0%": "64%"}}
  tbl-shares / Using Facebook / From: {value: 0.419702352, mcse: 0.0011, shown: {".0%": "42%"}}
  tbl-shares / Using Facebook / Kind: "Media"
  tbl-shares / Using Facebook / Model: {value: 0.46873175, mcse: 0.00033, shown: {".0%": "47%"}}
  tbl-shares / Using Facebook / Observed: {value: 0.473498233, shown: {".0%": "47%"}}
  tbl-shares / Using Facebook / To: {value: 0.518195256, mcse: 0.00099, shown: {".0%": "52%"}}
  tbl-shares / Watching TV / From: {value: 0.627565552, mcse: 0.0015, shown: {".0%": "63%"}}
  tbl-shares / Watching TV / Kind: "Media"
  tbl-shares / Watching TV / Model: {value: 0.676206815, mcse: 0.0003, shown: {".0%": "68%"}}
  tbl-shares / Watching TV / Observed: {value: 0.687719298, shown: {".0%": "69%"}}
  tbl-shares / Watching TV / To: {value: 0.725099779, mcse: 0.0016, shown: {".0%": "73%"}}
  tbl-shares / Writing / From: {value: 0.538703417, mcse: 0.0013, shown: {".0%": "54%"}}
  tbl-shares / Writing / Kind: "Education"
  tbl-shares / Writing / Model: {value: 0.587052736, mcse: 0.00032, shown: {".0%": "59%"}}
  tbl-shares / Writing / Observed: {value: 0.59929078, shown: {".0%": "60%"}}
  tbl-shares / Writing / To: {value: 0.63539307, mcse: 0.0014, shown: {".0%": "64%"}}
  wgt-group / bars 1 / Attending a Kamadipw / value: {value: 0.213762161, mcse: 0.00039, shown: {".0%": "21%"}}
  wgt-group / bars 1 / Attending funerals / value: {value: 0.157319422, mcse: 0.00042, shown: {".0%": "16%"}}
  wgt-group / bars 1 / Being accepted in Pohnpei / value: {value: 0.423012508, mcse: 0.00046, shown: {".0%": "42%"}}
  wgt-group / bars 1 / Being successful / value: {value: 0.764277272, mcse: 0.00036, shown: {".0%": "76%"}}
  wgt-group / bars 1 / Drinking Sakau en Pohnpei / value: {value: 0.153937698, mcse: 0.00039, shown: {".0%": "15%"}}
  wgt-group / bars 1 / Getting a good education / value: {value: 0.812055039, mcse: 0.00034, shown: {".0%": "81%"}}
  wgt-group / bars 1 / Getting a good job / value: {value: 0.773773986, mcse: 0.00037, shown: {".0%": "77%"}}
  wgt-group / bars 1 / Getting money / value: {value: 0.770076253, mcse: 0.0004, shown: {".0%": "77%"}}
  wgt-group / bars 1 / Going to church / value: {value: 0.288247311, mcse: 0.00049, shown: {".0%": "29%"}}
  wgt-group / bars 1 / Going to the store / value: {value: 0.372558992, mcse: 0.00045, shown: {".0%": "37%"}}
  wgt-group / bars 1 / Happy relationships / value: {value: 0.468891914, mcse: 0.00047, shown: {".0%": "47%"}}
  wgt-group / bars 1 / Listening to the radio / value: {value: 0.605665359, mcse: 0.00045, shown: {".0%": "61%"}}
  wgt-group / bars 1 / Making friends / value: {value: 0.548585867, mcse: 0.00049, shown: {".0%": "55%"}}
  wgt-group / bars 1 / Reading / value: {value: 0.779450231, mcse: 0.00039, shown: {".0%": "78%"}}
  wgt-group / bars 1 / Talking in Kolonia / value: {value: 0.303133594, mcse: 0.00042, shown: {".0%": "30%"}}
  wgt-group / bars 1 / Talking in the villages / value: {value: 0.155238891, mcse: 0.0004, shown: {".0%": "16%"}}
  "wgt-group / bars 1 / Talking with U.S. relatives / value": {value: 0.528992107, mcse: 0.00048, shown: {".0%": "53%"}}
  wgt-group / bars 1 / Talking with a chief / value: {value: 0.125996298, mcse: 0.00039, shown: {".0%": "13%"}}
  wgt-group / bars 1 / Talking with neighbours / value: {value: 0.374201784, mcse: 0.00046, shown: {".0%": "37%"}}
  wgt-group / bars 1 / Talking with officials / value: {value: 0.644282001, mcse: 0.00044, shown: {".0%": "64%"}}
  wgt-group / bars 1 / Talking with school friends / value: {value: 0.538691205, mcse: 0.00044, shown: {".0%": "54%"}}
  wgt-group / bars 1 / Talking with teachers / value: {value: 0.797785766, mcse: 0.00037, shown: {".0%": "80%"}}
  wgt-group / bars 1 / Using Facebook / value: {value: 0.646200375, mcse: 0.00045, shown: {".0%": "65%"}}
  wgt-group / bars 1 / Watching TV / value: {value: 0.844666085, mcse: 0.00032, shown: {".0%": "84%"}}
  wgt-group / bars 1 / Writing / value: {value: 0.788542049, mcse: 0.00038, shown: {".0%": "79%"}}
  wgt-group / bars 1 / all states: {value: 0.383655115, mcse: 0.00049, shown: {".5f": "0.38366"}}
  wgt-group / group_people / all states: {value: 68.0133818, shown: {".5f": "68.01338"}}
  wgt-group / group_total / all states: {value: 9.78691811, mcse: 0.0098, shown: {".5f": "9.78692"}}
  wgt-level / bars 1 / Attending a Kamadipw / value: {value: 0.09804938, mcse: 0.00024, shown: {".0%": "10%"}}
  wgt-level / bars 1 / Attending funerals / value: {value: 0.00372839151, mcse: 5.5e-05, shown: {".0%": "0%"}}
  wgt-level / bars 1 / Being accepted in Pohnpei / value: {value: 0.27404872, mcse: 0.00037, shown: {".0%": "27%"}}
  wgt-level / bars 1 / Being successful / value: {value: 0.653779186, mcse: 0.00052, shown: {".0%": "65%"}}
  wgt-level / bars 1 / Drinking Sakau en Pohnpei / value: {value: 0.0179028002, mcse: 0.00011, shown: {".0%": "2%"}}
  wgt-level / bars 1 / Getting a good education / value: {value: 0.754382668, mcse: 0.00057, shown: {".0%": "75%"}}
  wgt-level / bars 1 / Getting a good job / value: {value: 0.669082296, mcse: 0.00054, shown: {".0%": "67%"}}
  wgt-level / bars 1 / Getting money / value: {value: 0.659057591, mcse: 0.00071, shown: {".0%": "66%"}}
  wgt-level / bars 1 / Going to church / value: {value: 0.0409952523, mcse: 0.0002, shown: {".0%": "4%"}}
  wgt-level / bars 1 / Going to the store / value: {value: 0.0699320994, mcse: 0.00029, shown: {".0%": "7%"}}
  wgt-level / bars 1 / Happy relationships / value: {value: 0.209320016, mcse: 0.00045, shown: {".0%": "21%"}}
  wgt-level / bars 1 / Listening to the radio / value: {value: 0.356881111, mcse: 0.00052, shown: {".0%": "36%"}}
  wgt-level / bars 1 / Making friends / value: {value: 0.170219286, mcse: 0.00051, shown: {".0%": "17%"}}
  wgt-level / bars 1 / Reading / value: {value: 0.688042942, mcse: 0.00081, shown: {".0%": "69%"}}
  wgt-level / bars 1 / Talking in Kolonia / value: {value: 0.0653495972, mcse: 0.00025, shown: {".0%": "7%"}}
  wgt-level / bars 1 / Talking in the villages / value: {value: 0.012766553, mcse: 0.0001, shown: {".0%": "1%"}}
  "wgt-level / bars 1 / Talking with U.S. relatives / value": {value: 0.267796538, mcse: 0.00045, shown: {".0%": "27%"}}
  wgt-level / bars 1 / Talking with a chief / value: {value: 0.00148068488, mcse: 3.5e-05, shown: {".0%": "0%"}}
  wgt-level / bars 1 / Talking with neighbours / value: {value: 0.157074272, mcse: 0.00035, shown: {".0%": "16%"}}
  wgt-level / bars 1 / Talking with officials / value: {value: 0.395898091, mcse: 0.00058, shown: {".0%": "40%"}}
  wgt-level / bars 1 / Talking with school friends / value: {value: 0.179802413, mcse: 0.00051, shown: {".0%": "18%"}}
  wgt-level / bars 1 / Talking with teachers / value: {value: 0.731416883, mcse: 0.00068, shown: {".0%": "73%"}}
  wgt-level / bars 1 / Using Facebook / value: {value: 0.450070938, mcse: 0.00053, shown: {".0%": "45%"}}
  wgt-level / bars 1 / Watching TV / value: {value: 0.813564684, mcse: 0.00047, shown: {".0%": "81%"}}
  wgt-level / bars 1 / Writing / value: {value: 0.706227813, mcse: 0.00072, shown: {".0%": "71%"}}
  wgt-level / bars 1 / all states: {value: 0.38747756, mcse: 0.00037, shown: {".5f": "0.38748"}}
  wgt-level / level_total / all states: {value: 9.9590458, mcse: 0.005, shown: {".5f": "9.95905"}}
shown:  # data: count, least, mean, greatest, and two sums that notice any one change
  fig-diagnostics:
    text:
    - "SD of log slope, chain by chain | Draw"
    - "R-hat | Parameters"
    - "Effective draws"
    data:
    - x: [800, 0.0, 99.5, 199.0, -1184.36, 375.76]
      y: [800, 0.21773, 0.40574, 0.82013, -0.45505, -0.35546]
    - x: [77, 0.999427, 1.001906, 1.01, 0.01575, 0.011376]
      y: [75, 0.0, 2.107, 18.0, -79.231, 28.64]
    - x: [77, 400.0, 2812.3, 3418.2, -746.3, -2619.6]
      y: [75, 0.0, 2.107, 10.0, -17.94, -36.228]
  fig-groups:
    text:
    - "English use | Age | 18–24 (n = 79) | 25–34 (n = 81) | 35–44 (n = 59) | 45–54 (n = 41) | 55–64 (n = 21) | 65+ (n = 9) | Gender | Female (n = 168) | Male (n = 122) | Municipality | Kitti (n = 54) | Kolonia (n = 37) | Madolenihmw (n = 21) |"
    data:
    - x: [153, -1.8912, -0.1164, 2.4517, -4.6821, -5.2445]
      y: [153, 1.0, 30.098, 57.0, -85.291, -489.37]
    words: "284b3e85"
    rest: "d0e95b0e"
  fig-information:
    text:
    - "Test information"
    - "Standard error"
    - "English use | Density of people | Estimated | Standard normal"
    data:
    - x: [294, -6.0, -0.02, 6.0, 8.149, -24.752]
      y: [294, 0.002, 4.326, 19.189, -1.943, -8.025]
    - x: [294, -6.0, -0.02, 6.0, 8.149, -24.752]
      y: [294, 0.228, 2.497, 20.309, -33.176, 24.491]
    - x: [391, -6.0, -0.015, 6.0, 88.351, 35.336]
      y: [391, 0.0, 0.08242, 0.39894, -0.6737, -1.80127]
  fig-item-curves:
    text:
    - "Watching TV"
    - "Getting a good education"
    - "Being successful"
    - "Talking with teachers"
    - "Getting a good job"
    - "Writing"
    - "Getting money"
    - "Reading"
    - "Using Facebook"
    - "Talking with officials"
    - "Listening to the radio"
    - "Making friends"
    - "Talking with school friends"
    - "Talking with U.S. relatives"
    - "Happy relationships"
    - "Being accepted in Pohnpei"
    - "Going to the store"
    - "Talking with neighbours"
    - "Talking in Kolonia"
    - "Going to church"
    - "Attending funerals"
    - "Talking in the villages"
    - "Talking with a chief"
    - "Drinking Sakau en Pohnpei"
    - "Attending a Kamadipw"
    - "English use | Probability"
    data:
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00035, 0.65018, 1.0, -0.36773, -6.67344]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 8.0e-05, 0.62168, 1.0, -0.25797, -7.50884]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00109, 0.60837, 0.99996, -0.29283, -7.65928]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 1.0e-05, 0.60533, 1.0, -0.24867, -8.02978]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00028, 0.60493, 1.0, -0.31394, -7.94441]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 1.0e-05, 0.60047, 1.0, -0.18838, -8.27918]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 1.0e-05, 0.59144, 1.0, -0.15972, -8.51857]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.59219, 1.0, -0.22013, -8.66233]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00062, 0.5436, 0.99986, -0.20664, -8.78045]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 4.0e-05, 0.53419, 0.99999, -0.14887, -9.66899]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00015, 0.51741, 0.99996, -0.20568, -9.56191]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.48974, 1.0, -0.04372, -10.77468]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.48584, 1.0, -0.10431, -10.58636]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00015, 0.48398, 0.9998, -0.30723, -9.58864]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 9.0e-05, 0.45386, 0.99952, -0.31901, -9.53224]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00578, 0.42099, 0.98127, -0.2196, -7.84667]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.40708, 0.99996, -0.51352, -9.97706]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00025, 0.40015, 0.99723, -0.22153, -9.17868]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 1.0e-05, 0.37123, 0.99951, -0.26805, -9.38182]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.36811, 0.99991, -0.51064, -9.55137]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.30143, 0.99999, 0.20581, -8.71239]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.2861, 0.99933, 0.56022, -8.38263]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.28327, 1.0, 0.62722, -8.46624]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.27759, 0.9976, 0.60855, -8.18526]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00101, 0.27591, 0.9516, 0.11277, -7.21166]
  fig-item-errors:
    text:
    - "Watching TV"
    - "Getting a good education"
    - "Being successful"
    - "Talking with teachers"
    - "Getting a good job"
    - "Writing"
    - "Getting money"
    - "Reading"
    - "Using Facebook"
    - "Talking with officials"
    - "Listening to the radio"
    - "Making friends"
    - "Talking with school friends"
    - "Talking with U.S. relatives"
    - "Happy relationships"
    - "Being accepted in Pohnpei"
    - "Going to the store"
    - "Talking with neighbours"
    - "Talking in Kolonia"
    - "Going to church"
    - "Attending funerals"
    - "Talking in the villages"
    - "Talking with a chief"
    - "Drinking Sakau en Pohnpei"
    - "Attending a Kamadipw"
    - "English use | Standard error of θ"
    data:
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.79, 27.87, 475.08, -156.21, -1565.15]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.72, 36.17, 660.79, -254.65, -2118.94]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 1.031, 8.888, 86.549, -38.708, -334.455]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.6, 79.1, 1778.2, -717.8, -5143.9]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.85, 16.99, 249.44, -94.9, -839.13]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.6, 64.0, 1364.8, -594.0, -4046.3]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.6, 55.2, 1107.7, -490.9, -3330.8]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.5, 179.7, 4669.4, -2011.2, -12421.8]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 1.078, 6.551, 47.33, -36.651, -172.62]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.81, 13.11, 137.89, -128.12, -463.79]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.942, 8.548, 69.054, -68.601, -236.167]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.6, 52.34, 663.85, -1040.33, -1803.26]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.65, 33.69, 368.2, -710.06, -903.54]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 1.02, 7.018, 41.912, -64.63, -121.263]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 1.033, 7.136, 52.731, -80.317, -83.622]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 1.892, 4.339, 12.717, -17.048, -15.04]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.74, 24.81, 348.6, -564.8, -170.1]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 1.234, 5.91, 37.263, -52.232, -26.13]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.91, 13.92, 162.19, -253.55, -42.34]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.78, 27.61, 404.27, -648.96, -80.73]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 1.0, 819.0, 19447.0, -35022.0, 1304.0]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.81, 52.19, 830.19, -1354.9, -72.21]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 23530.0, 640700.0, -1219460.0, 139730.0]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.88, 29.01, 390.34, -613.4, -28.41]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 1.72, 6.115, 28.002, -39.621, 16.405]
  fig-item-information:
    text:
    - "Watching TV"
    - "Getting a good education"
    - "Being successful"
    - "Talking with teachers"
    - "Getting a good job"
    - "Writing"
    - "Getting money"
    - "Reading"
    - "Using Facebook"
    - "Talking with officials"
    - "Listening to the radio"
    - "Making friends"
    - "Talking with school friends"
    - "Talking with U.S. relatives"
    - "Happy relationships"
    - "Being accepted in Pohnpei"
    - "Going to the store"
    - "Talking with neighbours"
    - "Talking in Kolonia"
    - "Going to church"
    - "Attending funerals"
    - "Talking in the villages"
    - "Talking with a chief"
    - "Drinking Sakau en Pohnpei"
    - "Attending a Kamadipw"
    - "English use | Information"
    data:
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.2674, 1.6081, -2.7917, 6.759]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.3027, 1.9102, -2.73, 7.9514]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00013, 0.20391, 0.94123, -1.46701, 3.67567]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.3693, 2.6897, -2.7758, 9.8791]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.2527, 1.3907, -1.9938, 5.4942]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.3553, 2.5315, -2.4331, 9.2938]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.3442, 2.3708, -2.0585, 8.2235]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.4285, 3.5207, -2.669, 11.1165]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00045, 0.19131, 0.86073, -1.29536, 1.42142]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0001, 0.266, 1.5271, -1.9498, 2.1703]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0002, 0.2263, 1.1268, -1.764, 0.6965]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.3802, 2.7901, -4.2638, -2.9295]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.3413, 2.3415, -3.8717, -3.1924]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00057, 0.20639, 0.96136, -1.79502, -1.1822]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00036, 0.19805, 0.93758, -2.04388, -2.35096]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00619, 0.09276, 0.27943, -0.58142, -0.9079]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.289, 1.8044, -3.7965, -7.8851]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00072, 0.16122, 0.65713, -1.25784, -2.83399]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.2276, 1.2197, -2.3049, -6.1671]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.2774, 1.6568, -3.5609, -8.565]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.4146, 3.6167, -6.7748, -14.0405]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.2636, 1.5334, -2.5553, -8.3861]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.5103, 4.7597, -7.0402, -15.5667]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0, 0.2276, 1.2782, -1.7127, -6.7596]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00128, 0.0947, 0.33785, -0.41956, -2.06571]
  fig-kinds:
    text:
    - "English use | Age | 18–24 (n = 79) | 25–34 (n = 81) | 35–44 (n = 59) | 45–54 (n = 41) | 55–64 (n = 21) | 65+ (n = 9) | Gender | Female (n = 168) | Male (n = 122) | Municipality | Kitti (n = 54) | Kolonia (n = 37) | Madolenihmw (n = 21) |"
    data:
    - x: [96, -1.8912, -0.3557, 2.1016, 1.6542, -3.6402]
      y: [96, 1.0, 19.469, 38.0, -8.856, -112.087]
    words: "a6a7ee52"
    rest: "98be8052"
  fig-pairs:
    text:
    - "Correlation that the model expects | Observed correlation"
    data:
    - x: [300, 0.15482, 0.36309, 0.61483, 0.33609, 0.07398]
      y: [300, -0.08436, 0.34585, 0.81877, 0.66753, 0.67396]
  fig-parameters:
    text:
    - "Difficulty | Watching TV | Getting a good education | Being successful | Talking with teachers | Getting a good job | Writing | Reading | Getting money | Using Facebook | Talking with officials | Listening to the radio | Making friends |"
    - "Discrimination"
    data:
    - x: [75, -1.5693, 0.2163, 2.4517, 0.4129, 11.6893]
      y: [75, 0.0, 12.0, 24.0, -3.845, 89.73]
    - x: [77, 0.7082, 1.9831, 3.6651, 3.7793, -6.5452]
      y: [75, 0.0, 12.0, 24.0, -3.845, 89.73]
    words: "990c165b"
    rest: "354ab582"
  fig-passes:
    text:
    - "Watching TV | Getting a good education | Being successful | Talking with teachers | Getting a good job | Writing | Reading | Getting money | Using Facebook | Talking with officials | Listening to the radio | Making friends | Talking with"
    - "Probability | 0.05 | 0.5 | 0.95"
    data:
    - size: [650, 0.0, 27.117, 80.0, -442.7, -580.41]
      x: [650, 0.0, 12.0, 24.0, 105.215, -0.606]
      y: [650, 0.0, 12.5, 25.0, -110.999, 131.004]
    words: "71371ce7"
    rest: "822012e4"
  fig-predictive:
    text:
    - "Prior | English answers | People"
    - "Posterior | English answers"
    - "Observed | Simulated, middle 95% | Simulated, middle 50%"
    data:
    - x: [286, -0.425, 12.423, 25.425, 43.548, 68.063]
      y: [286, 0.0, 11.88, 176.0, 252.86, -222.76]
    - x: [286, -0.425, 12.423, 25.425, 43.548, 68.063]
      y: [286, 0.0, 10.579, 43.025, 8.379, -124.521]
  fig-shares:
    text:
    - "Choosing English | Watching TV | Getting a good education | Talking with teachers | Being successful | Getting a good job | Writing | Reading | Getting money | Using Facebook | Talking with officials | Listening to the radio | Talking with"
    - "Model-implied | Observed | Φ(easiness)"
    data:
    - x: [125, 0.01783, 0.38136, 0.90382, 1.42351, 2.17583]
      y: [125, 0.0, 12.0, 24.0, -34.643, -57.461]
    words: "f0e3cf77"
    rest: "feb86f79"
  fig-test-curve:
    text:
    - "English use | Expected English answers"
    data:
    - x: [294, -6.0, -0.02, 6.0, 8.149, -24.752]
      y: [294, 0.002, 12.005, 24.985, 35.368, -9.964]
  fig-totals:
    text:
    - "Sum score | Estimated θ (EAP) | Range | Middle half | Median"
    data:
    - x: [255, 0.0, 25.0, 50.0, -50.364, -287.236]
      y: [255, -3.2479, -0.0167, 2.8708, -6.4254, -25.2157]
  front matter:
    text:
    - "module: Bayesian models"
    - "status: Complete"
    - "credit: After a blog post by Bradley Rentz, on the data of his own survey"
  tbl-poisson:
    rows: ["Aged 18–24", "Aged 55–64", "High-school diploma", "Bachelor's degree", "Public high school", "Aged 45–54", "No diploma", "Public elementary"]
    columns: ["Found", "Ratio", "From", "To", "2PL"]
    labels:
    - "heading of the rows: Group"
  tbl-priors:
    rows: ["Mean easiness, β₀", "Mean log discrimination, β₁", "SD of easiness", "SD of log discrimination", "Their correlation"]
    columns: ["Prior", "Mean", "From", "To"]
    labels:
    - "heading of the rows: Parameter"
  tbl-published:
    rows: ["Watching TV", "Getting a good education", "Being successful", "Talking with teachers", "Getting a good job", "Writing", "Reading", "Getting money", "Using Facebook", "Talking with officials", "Listening to the radio", "Making friends", "Talking with school friends", "Talking with U.S. relatives", "Happy relationships", "Going to the store", "Being accepted in Pohnpei", "Talking with neighbours", "Talking in Kolonia", "Going to church", "Attending funerals", "Talking with a chief", "Talking in the villages", "Drinking Sakau en Pohnpei", "Attending a Kamadipw"]
    columns: ["Φ(mean)", "Lower", "Upper"]
    labels:
    - "heading of the rows: Domain"
  tbl-shares:
    rows: ["Watching TV", "Getting a good education", "Talking with teachers", "Being successful", "Writing", "Getting a good job", "Reading", "Getting money", "Using Facebook", "Talking with officials", "Listening to the radio", "Talking with U.S. relatives", "Making friends", "Talking with school friends", "Being accepted in Pohnpei", "Happy relationships", "Talking with neighbours", "Going to the store", "Talking in Kolonia", "Going to church", "Attending a Kamadipw", "Drinking Sakau en Pohnpei", "Talking in the villages", "Attending funerals", "Talking with a chief"]
    columns: ["Observed", "Model", "From", "To", "Kind"]
    labels:
    - "heading of the rows: Domain"
  wgt-group:
    text:
    - "Group: Age: 18–24, Age: 25–34, Age: 35–44, Age: 45–54, Age: 55–64, Age: 65+, Gender: Female, Gender: Male, Municipality: Kitti, Municipality: Kolonia, Municipality: Madolenihmw, Municipality: Nett, Municipality: Sokehs, Municipality: Uh,"
    - "value | Watching TV | Getting a good education | Being successful | Talking with teachers | Getting a good job | Writing | Reading | Getting money | Using Facebook | Talking with officials | Listening to the radio | Making friends |"
    data:
    - value: [650, 0.00397, 0.38407, 0.88889, -4.6175, 1.5665]
    - group_people: [26, 5.0, 66.92, 241.0, 214.28, 46.47]
    - group_total: [26, 3.999, 9.602, 14.339, -8.572, -6.876]
    words: "625e7b6b"
    rest: "9ff8b004"
  wgt-level:
    text:
    - "English use, relative to the average: −3 to 3, at 0"
    - "value | Watching TV | Getting a good education | Being successful | Talking with teachers | Getting a good job | Writing | Reading | Getting money | Using Facebook | Talking with officials | Listening to the radio | Making friends |"
    data:
    - value: [625, 0.0, 0.38766, 0.99987, -7.56801, -0.3689]
    - level_total: [25, 0.132, 9.692, 23.249, -21.149, -52.418]
    words: "9525b2dd"
    rest: "c7b2cd6a"
runs:  # which computation was reviewed, and on what kind of machine
  ability_mean: aa40cb724b on 433105
  ability_sd: 28e5390df6 on 433105
  beta_0: 84e141ef69 on 433105
  expected_always: 461130e357 on 433105
  feast_phi: bde6c32179 on 433105
  feast_share: adbe5a837a on 433105
  fig-diagnostics: 1a810b9437 on 433105
  fig-groups: d1c152a689 on 433105
  fig-information: 365a471c99 on 433105
  fig-item-curves: c5a1f71d4a on 433105
  fig-item-errors: 02431e690e on 433105
  fig-item-information: 9a829bb83d on 433105
  fig-kinds: 1d602296a3 on 433105
  fig-pairs: bd50ba2189 on 433105
  fig-parameters: faded3cf4a on 433105
  fig-passes: 64113707fb on 433105
  fig-predictive: 9652289732 on 433105
  fig-shares: 0cf82e423f on 433105
  fig-test-curve: 77e89fba68 on 433105
  fig-totals: dc90424ac3 on 433105
  group_total: b2093d2e1a on 433105
  information_within: 7daa9bfb77 on 433105
  level_total: 3b78cbbc9f on 433105
  low_step: 019ef2d545 on 433105
  middle_step: 5de89bc47d on 433105
  p_accepted: 7d10795e1a on 433105
  p_both: 3fbf60ada3 on 433105
  p_customary: 1532c1b49c on 433105
  p_customary_rest: 1532c1b49c on 433105
  p_friends: 46b124a2aa on 433105
  p_friends_twice: 2ae7903d68 on 433105
  p_kamadipw: f2f5f1e1c3 on 433105
  p_madolenihmw: 1532c1b49c on 433105
  p_no_diploma: 1532c1b49c on 433105
  p_no_high_school: 1532c1b49c on 433105
  p_none: 28a9d10674 on 433105
  p_private: 1532c1b49c on 433105
  p_private_top: 1532c1b49c on 433105
  p_towns: 1532c1b49c on 433105
  p_tv: a0abeec233 on 433105
  p_women: d5b1680e15 on 433105
  p_young: 1532c1b49c on 433105
  pair_expected: c79407b41f on 433105
  people_within: 194e143d26 on 433105
  se_average: 9e7994fd3c on 433105
  se_low: ee5c051ba6 on 433105
  tbl-poisson: eb417bbdef on 433105
  tbl-priors: 4d36b0bc47 on 433105
  tbl-published: cb7e7dd126 on 433105
  tbl-shares: b0b99a6b02 on 433105
  tv_easiness: 57255c33c6 on 433105
  tv_phi: c4e71dd5c8 on 433105
  tv_share: 71a39d7037 on 433105
  wgt-group: b2093d2e1a on 433105
  wgt-level: 3b78cbbc9f on 433105
  women_lead: 9a1c66bb0a on 433105
  young_lead: ad3fb7772e on 433105
  young_passes: de7e6015ce on 433105
