# The reviewed values of this page. Written only by `irtbook accept`.
format: 3
values:
  answers: 7584
  any_gaps: false
  any_left_out: false
  any_reversed: false
  chains: 4
  coefficient_prior: "N(0, 1)"
  credit: "The verbal aggression data (De Boeck & Wilson 2004), as shipped with lme4."
  credited: true
  dependent: true
  description: "Would you want to curse, scold or shout in a frustrating situation, and would you do it?"
  draws: 1000
  fewest: 5
  formula: "Gender + scale(Anger)"
  has_covariates: true
  has_groups: true
  has_slopes: true
  items: 24
  long_test: false
  notes: ""
  ones: {value: 0.476133966, shown: {".0%": "48%"}}
  reliability: {value: 0.903938948, mcse: 0.00013, shown: {".2f": "0.90"}}
  respondents: 316
  rows_read: 7584
  smallest: 5
  title: "Verbal aggression, yes or no"
  unidentified: false
  "yes": "“perhaps or yes”"
  tbl-ability / Mean / Estimate: {value: -0.0661397254, mcse: 0.00045, shown: {".2f": "−0.07"}}
  tbl-ability / Reliability near the mean / Estimate: {value: 0.903938948, mcse: 0.00013, shown: {".2f": "0.90"}}
  tbl-ability / SD / Estimate: {value: 1.02964406, mcse: 0.00018, shown: {".2f": "1.03"}}
  tbl-ability / Share of variance that covariates explain / Estimate: {value: 0.0562415653, mcse: 0.00032, shown: {".2f": "0.06"}}
  "tbl-contrasts / Gender, F − M / Difference": {value: -0.236545691, mcse: 0.0017, shown: {".2f": "−0.24"}}
  "tbl-contrasts / Gender, F − M / P(> 0)": {value: 0.053, mcse: 0.0041, shown: {".2f": "0.05"}}
  "tbl-groups / Gender: F / Adjusted": {value: -0.122942078, mcse: 0.00084, shown: {".2f": "−0.12"}}
  "tbl-groups / Gender: F / Difference": {value: -0.0546450489, mcse: 0.00039, shown: {".2f": "−0.05"}}
  "tbl-groups / Gender: F / P(> 0)": {value: 0.053, mcse: 0.0041, shown: {".2f": "0.05"}}
  "tbl-groups / Gender: F / P(adjusted > 0)": {value: 0.04125, mcse: 0.0035, shown: {".2f": "0.04"}}
  "tbl-groups / Gender: F / People": 243
  "tbl-groups / Gender: M / Adjusted": {value: 0.122942078, mcse: 0.00084, shown: {".2f": "0.12"}}
  "tbl-groups / Gender: M / Difference": {value: 0.181900642, mcse: 0.0013, shown: {".2f": "0.18"}}
  "tbl-groups / Gender: M / P(> 0)": {value: 0.947, mcse: 0.0041, shown: {".2f": "0.95"}}
  "tbl-groups / Gender: M / P(adjusted > 0)": {value: 0.95875, mcse: 0.0035, shown: {".2f": "0.96"}}
  "tbl-groups / Gender: M / People": 73
  tbl-items / S1DoCurse / Model: {value: 0.708787479, mcse: 0.00046, shown: {".2f": "0.71"}}
  tbl-items / S1DoCurse / Observed: {value: 0.712025316, shown: {".2f": "0.71"}}
  tbl-items / S1DoCurse / a: {value: 1.46319875, mcse: 0.0032, shown: {".2f": "1.46"}}
  tbl-items / S1DoCurse / b: {value: -0.917533527, mcse: 0.0021, shown: {".2f": "−0.92"}}
  tbl-items / S1DoScold / Model: {value: 0.57147003, mcse: 0.00037, shown: {".2f": "0.57"}}
  tbl-items / S1DoScold / Observed: {value: 0.569620253, shown: {".2f": "0.57"}}
  tbl-items / S1DoScold / a: {value: 1.58125649, mcse: 0.0056, shown: {".2f": "1.58"}}
  tbl-items / S1DoScold / b: {value: -0.332897882, mcse: 0.0017, shown: {".2f": "−0.33"}}
  tbl-items / S1DoShout / Model: {value: 0.34720312, mcse: 0.0005, shown: {".2f": "0.35"}}
  tbl-items / S1DoShout / Observed: {value: 0.341772152, shown: {".2f": "0.34"}}
  tbl-items / S1DoShout / a: {value: 1.35073083, mcse: 0.0018, shown: {".2f": "1.35"}}
  tbl-items / S1DoShout / b: {value: 0.570588136, mcse: 0.0017, shown: {".2f": "0.57"}}
  tbl-items / S1WantCurse / Model: {value: 0.708324422, mcse: 0.00041, shown: {".2f": "0.71"}}
  tbl-items / S1WantCurse / Observed: {value: 0.712025316, shown: {".2f": "0.71"}}
  tbl-items / S1WantCurse / a: {value: 1.37334307, mcse: 0.0026, shown: {".2f": "1.37"}}
  tbl-items / S1WantCurse / b: {value: -0.94912113, mcse: 0.002, shown: {".2f": "−0.95"}}
  tbl-items / S1WantScold / Model: {value: 0.600704525, mcse: 0.00052, shown: {".2f": "0.60"}}
  tbl-items / S1WantScold / Observed: {value: 0.601265823, shown: {".2f": "0.60"}}
  tbl-items / S1WantScold / a: {value: 1.38605598, mcse: 0.002, shown: {".2f": "1.39"}}
  tbl-items / S1WantScold / b: {value: -0.472453856, mcse: 0.0023, shown: {".2f": "−0.47"}}
  tbl-items / S1WantShout / Model: {value: 0.514520526, mcse: 0.00041, shown: {".2f": "0.51"}}
  tbl-items / S1WantShout / Observed: {value: 0.512658228, shown: {".2f": "0.51"}}
  tbl-items / S1WantShout / a: {value: 1.34612589, mcse: 0.0023, shown: {".2f": "1.35"}}
  tbl-items / S1WantShout / b: {value: -0.12441399, mcse: 0.0017, shown: {".2f": "−0.12"}}
  tbl-items / S2DoCurse / Model: {value: 0.652423657, mcse: 0.00032, shown: {".2f": "0.65"}}
  tbl-items / S2DoCurse / Observed: {value: 0.655063291, shown: {".2f": "0.66"}}
  tbl-items / S2DoCurse / a: {value: 1.39362161, mcse: 0.0018, shown: {".2f": "1.39"}}
  tbl-items / S2DoCurse / b: {value: -0.685207859, mcse: 0.002, shown: {".2f": "−0.69"}}
  tbl-items / S2DoScold / Model: {value: 0.490854433, mcse: 0.00039, shown: {".2f": "0.49"}}
  tbl-items / S2DoScold / Observed: {value: 0.487341772, shown: {".2f": "0.49"}}
  tbl-items / S2DoScold / a: {value: 1.49241399, mcse: 0.0035, shown: {".2f": "1.49"}}
  tbl-items / S2DoScold / b: {value: -0.0302017093, mcse: 0.0017, shown: {".2f": "−0.03"}}
  tbl-items / S2DoShout / Model: {value: 0.25285435, mcse: 0.00041, shown: {".2f": "0.25"}}
  tbl-items / S2DoShout / Observed: {value: 0.246835443, shown: {".2f": "0.25"}}
  tbl-items / S2DoShout / a: {value: 1.39664373, mcse: 0.0031, shown: {".2f": "1.40"}}
  tbl-items / S2DoShout / b: {value: 0.988909596, mcse: 0.0025, shown: {".2f": "0.99"}}
  tbl-items / S2WantCurse / Model: {value: 0.782459045, mcse: 0.00035, shown: {".2f": "0.78"}}
  tbl-items / S2WantCurse / Observed: {value: 0.787974684, shown: {".2f": "0.79"}}
  tbl-items / S2WantCurse / a: {value: 1.41271017, mcse: 0.0029, shown: {".2f": "1.41"}}
  tbl-items / S2WantCurse / b: {value: -1.30184286, mcse: 0.0027, shown: {".2f": "−1.30"}}
  tbl-items / S2WantScold / Model: {value: 0.6253665, mcse: 0.00045, shown: {".2f": "0.63"}}
  tbl-items / S2WantScold / Observed: {value: 0.626582278, shown: {".2f": "0.63"}}
  tbl-items / S2WantScold / a: {value: 1.41235775, mcse: 0.0026, shown: {".2f": "1.41"}}
  tbl-items / S2WantScold / b: {value: -0.569579546, mcse: 0.0021, shown: {".2f": "−0.57"}}
  tbl-items / S2WantShout / Model: {value: 0.501387466, mcse: 0.00058, shown: {".2f": "0.50"}}
  tbl-items / S2WantShout / Observed: {value: 0.5, shown: {".2f": "0.50"}}
  tbl-items / S2WantShout / a: {value: 1.32222338, mcse: 0.0024, shown: {".2f": "1.32"}}
  tbl-items / S2WantShout / b: {value: -0.0716972086, mcse: 0.0021, shown: {".2f": "−0.07"}}
  tbl-items / S3DoCurse / Model: {value: 0.460848446, mcse: 0.0004, shown: {".2f": "0.46"}}
  tbl-items / S3DoCurse / Observed: {value: 0.458860759, shown: {".2f": "0.46"}}
  tbl-items / S3DoCurse / a: {value: 1.25970236, mcse: 0.0031, shown: {".2f": "1.26"}}
  tbl-items / S3DoCurse / b: {value: 0.0978736609, mcse: 0.0023, shown: {".2f": "0.10"}}
  tbl-items / S3DoScold / Model: {value: 0.249469288, mcse: 0.00036, shown: {".2f": "0.25"}}
  tbl-items / S3DoScold / Observed: {value: 0.243670886, shown: {".2f": "0.24"}}
  tbl-items / S3DoScold / a: {value: 1.31522379, mcse: 0.0024, shown: {".2f": "1.32"}}
  tbl-items / S3DoScold / b: {value: 1.04805387, mcse: 0.0024, shown: {".2f": "1.05"}}
  tbl-items / S3DoShout / Model: {value: 0.0979675396, mcse: 0.00034, shown: {".2f": "0.10"}}
  tbl-items / S3DoShout / Observed: {value: 0.0917721519, shown: {".2f": "0.09"}}
  tbl-items / S3DoShout / a: {value: 1.26998227, mcse: 0.0033, shown: {".2f": "1.27"}}
  tbl-items / S3DoShout / b: {value: 2.16543873, mcse: 0.0053, shown: {".2f": "2.17"}}
  tbl-items / S3WantCurse / Model: {value: 0.591970933, mcse: 0.00046, shown: {".2f": "0.59"}}
  tbl-items / S3WantCurse / Observed: {value: 0.594936709, shown: {".2f": "0.59"}}
  tbl-items / S3WantCurse / a: {value: 1.19889735, mcse: 0.0033, shown: {".2f": "1.20"}}
  tbl-items / S3WantCurse / b: {value: -0.479250414, mcse: 0.0023, shown: {".2f": "−0.48"}}
  tbl-items / S3WantScold / Model: {value: 0.378117724, mcse: 0.00034, shown: {".2f": "0.38"}}
  tbl-items / S3WantScold / Observed: {value: 0.373417722, shown: {".2f": "0.37"}}
  tbl-items / S3WantScold / a: {value: 1.35710314, mcse: 0.0024, shown: {".2f": "1.36"}}
  tbl-items / S3WantScold / b: {value: 0.435239986, mcse: 0.0024, shown: {".2f": "0.44"}}
  tbl-items / S3WantShout / Model: {value: 0.246543172, mcse: 0.00038, shown: {".2f": "0.25"}}
  tbl-items / S3WantShout / Observed: {value: 0.240506329, shown: {".2f": "0.24"}}
  tbl-items / S3WantShout / a: {value: 1.18496558, mcse: 0.0027, shown: {".2f": "1.18"}}
  tbl-items / S3WantShout / b: {value: 1.14894628, mcse: 0.0042, shown: {".2f": "1.15"}}
  tbl-items / S4DoCurse / Model: {value: 0.625292491, mcse: 0.00047, shown: {".2f": "0.63"}}
  tbl-items / S4DoCurse / Observed: {value: 0.626582278, shown: {".2f": "0.63"}}
  tbl-items / S4DoCurse / a: {value: 1.36575438, mcse: 0.0019, shown: {".2f": "1.37"}}
  tbl-items / S4DoCurse / b: {value: -0.580688629, mcse: 0.0018, shown: {".2f": "−0.58"}}
  tbl-items / S4DoScold / Model: {value: 0.430931404, mcse: 0.00045, shown: {".2f": "0.43"}}
  tbl-items / S4DoScold / Observed: {value: 0.42721519, shown: {".2f": "0.43"}}
  tbl-items / S4DoScold / a: {value: 1.34532701, mcse: 0.0023, shown: {".2f": "1.35"}}
  tbl-items / S4DoScold / b: {value: 0.214243834, mcse: 0.0019, shown: {".2f": "0.21"}}
  tbl-items / S4DoShout / Model: {value: 0.186760659, mcse: 0.00034, shown: {".2f": "0.19"}}
  tbl-items / S4DoShout / Observed: {value: 0.180379747, shown: {".2f": "0.18"}}
  tbl-items / S4DoShout / a: {value: 1.28356956, mcse: 0.0027, shown: {".2f": "1.28"}}
  tbl-items / S4DoShout / b: {value: 1.44111522, mcse: 0.0039, shown: {".2f": "1.44"}}
  tbl-items / S4WantScold / Model: {value: 0.43679511, mcse: 0.0005, shown: {".2f": "0.44"}}
  tbl-items / S4WantScold / Observed: {value: 0.433544304, shown: {".2f": "0.43"}}
  tbl-items / S4WantScold / a: {value: 1.40407561, mcse: 0.0022, shown: {".2f": "1.40"}}
  tbl-items / S4WantScold / b: {value: 0.181612025, mcse: 0.0021, shown: {".2f": "0.18"}}
  tbl-items / S4WantShout / Model: {value: 0.317581749, mcse: 0.00057, shown: {".2f": "0.32"}}
  tbl-items / S4WantShout / Observed: {value: 0.313291139, shown: {".2f": "0.31"}}
  tbl-items / S4WantShout / a: {value: 1.20349596, mcse: 0.0034, shown: {".2f": "1.20"}}
  tbl-items / S4WantShout / b: {value: 0.760280808, mcse: 0.0027, shown: {".2f": "0.76"}}
  tbl-items / S4wantCurse / Model: {value: 0.685619769, mcse: 0.00043, shown: {".2f": "0.69"}}
  tbl-items / S4wantCurse / Observed: {value: 0.689873418, shown: {".2f": "0.69"}}
  tbl-items / S4wantCurse / a: {value: 1.3085178, mcse: 0.0027, shown: {".2f": "1.31"}}
  tbl-items / S4wantCurse / b: {value: -0.870961215, mcse: 0.0018, shown: {".2f": "−0.87"}}
  tbl-priors / Correlation of the two / Mean: {value: -0.243511468, mcse: 0.005, shown: {".2f": "−0.24"}}
  tbl-priors / Correlation of the two / Prior: "LKJ(2)"
  tbl-priors / Correlation of the two / SD: {value: 0.315855651, mcse: 0.0048, shown: {".2f": "0.32"}}
  tbl-priors / Mean difficulty / Mean: {value: 0.0681422985, mcse: 0.0028, shown: {".2f": "0.07"}}
  tbl-priors / Mean difficulty / Prior: "N(0, 1)"
  tbl-priors / Mean difficulty / SD: {value: 0.200446993, mcse: 0.0037, shown: {".2f": "0.20"}}
  tbl-priors / Mean log discrimination / Mean: {value: 0.297912986, mcse: 0.00083, shown: {".2f": "0.30"}}
  tbl-priors / Mean log discrimination / Prior: "N(0.5, 1)"
  tbl-priors / Mean log discrimination / SD: {value: 0.0570284846, mcse: 0.00091, shown: {".2f": "0.06"}}
  tbl-priors / SD of difficulty / Mean: {value: 0.915479726, mcse: 0.0024, shown: {".2f": "0.92"}}
  tbl-priors / SD of difficulty / Prior: "half-N(0, 1)"
  tbl-priors / SD of difficulty / SD: {value: 0.150209431, mcse: 0.0032, shown: {".2f": "0.15"}}
  tbl-priors / SD of log discrimination / Mean: {value: 0.124882128, mcse: 0.0014, shown: {".2f": "0.12"}}
  tbl-priors / SD of log discrimination / Prior: "half-N(0, 1)"
  tbl-priors / SD of log discrimination / SD: {value: 0.0587999439, mcse: 0.00083, shown: {".2f": "0.06"}}
  "tbl-slopes / scale(Anger) / From": {value: 0.0859169259, mcse: 0.0042, shown: {".2f": "0.09"}}
  "tbl-slopes / scale(Anger) / Mean": {value: 0.207808005, mcse: 0.00072, shown: {".2f": "0.21"}}
  "tbl-slopes / scale(Anger) / P(> 0)": {value: 0.9995, mcse: 0.0005, shown: {".2f": "1.00"}}
  "tbl-slopes / scale(Anger) / To": {value: 0.328008783, mcse: 0.0027, shown: {".2f": "0.33"}}
  wgt-level / bars 1 / S1DoCurse / value: {value: 0.776991463, mcse: 0.00041, shown: {".2f": "0.78"}}
  wgt-level / bars 1 / S1DoScold / value: {value: 0.605188811, mcse: 0.0005, shown: {".2f": "0.61"}}
  wgt-level / bars 1 / S1DoShout / value: {value: 0.297865173, mcse: 0.00037, shown: {".2f": "0.30"}}
  wgt-level / bars 1 / S1WantCurse / value: {value: 0.76971887, mcse: 0.00034, shown: {".2f": "0.77"}}
  wgt-level / bars 1 / S1WantScold / value: {value: 0.637319879, mcse: 0.00045, shown: {".2f": "0.64"}}
  wgt-level / bars 1 / S1WantShout / value: {value: 0.520267133, mcse: 0.00046, shown: {".2f": "0.52"}}
  wgt-level / bars 1 / S2DoCurse / value: {value: 0.704473345, mcse: 0.00041, shown: {".2f": "0.70"}}
  wgt-level / bars 1 / S2DoScold / value: {value: 0.486769023, mcse: 0.00049, shown: {".2f": "0.49"}}
  wgt-level / bars 1 / S2DoShout / value: {value: 0.185268238, mcse: 0.00031, shown: {".2f": "0.19"}}
  wgt-level / bars 1 / S2WantCurse / value: {value: 0.852346866, mcse: 0.00029, shown: {".2f": "0.85"}}
  wgt-level / bars 1 / S2WantScold / value: {value: 0.671258036, mcse: 0.00044, shown: {".2f": "0.67"}}
  wgt-level / bars 1 / S2WantShout / value: {value: 0.501922863, mcse: 0.00043, shown: {".2f": "0.50"}}
  wgt-level / bars 1 / S3DoCurse / value: {value: 0.44888745, mcse: 0.00042, shown: {".2f": "0.45"}}
  wgt-level / bars 1 / S3DoScold / value: {value: 0.18846266, mcse: 0.00031, shown: {".2f": "0.19"}}
  wgt-level / bars 1 / S3DoShout / value: {value: 0.0575189259, mcse: 0.00018, shown: {".2f": "0.06"}}
  wgt-level / bars 1 / S3WantCurse / value: {value: 0.618888685, mcse: 0.00038, shown: {".2f": "0.62"}}
  wgt-level / bars 1 / S3WantScold / value: {value: 0.337143392, mcse: 0.00043, shown: {".2f": "0.34"}}
  wgt-level / bars 1 / S3WantShout / value: {value: 0.19433444, mcse: 0.00035, shown: {".2f": "0.19"}}
  wgt-level / bars 1 / S4DoCurse / value: {value: 0.668602648, mcse: 0.00041, shown: {".2f": "0.67"}}
  wgt-level / bars 1 / S4DoScold / value: {value: 0.406828835, mcse: 0.00042, shown: {".2f": "0.41"}}
  wgt-level / bars 1 / S4DoShout / value: {value: 0.128958174, mcse: 0.00027, shown: {".2f": "0.13"}}
  wgt-level / bars 1 / S4WantScold / value: {value: 0.413351702, mcse: 0.00047, shown: {".2f": "0.41"}}
  wgt-level / bars 1 / S4WantShout / value: {value: 0.272130048, mcse: 0.00038, shown: {".2f": "0.27"}}
  wgt-level / bars 1 / S4wantCurse / value: {value: 0.738585156, mcse: 0.00036, shown: {".2f": "0.74"}}
  wgt-level / bars 1 / all states: {value: 0.482226379, mcse: 0.00036, shown: {".5f": "0.48223"}}
shown:  # data: count, least, mean, greatest, and two sums that notice any one change
  fig-diagnostics:
    text:
    - "SD of log slope, chain by chain | Draw"
    - "R-hat | Parameters"
    - "Effective draws"
    data:
    - x: [800, 0.0, 99.5, 199.0, -1184.36, 375.76]
      y: [800, 0.00011, 0.1276, 0.34987, -2.74661, 0.73285]
    - x: [77, 0.999938, 1.002108, 1.01, 0.014546, 0.010934]
      y: [75, 0.0, 1.4667, 9.0, -53.1133, 17.3942]
    - x: [77, 400.0, 2479.4, 3406.6, 651.8, -2005.3]
      y: [75, 0.0, 1.467, 15.0, -5.48, -4.179]
  fig-groups:
    text:
    - "Ability | Gender | F (n = 243) | M (n = 73) | Items | S2WantCurse | S1WantCurse | S1DoCurse | S4wantCurse | S2DoCurse | S4DoCurse | S2WantScold | S3WantCurse | S1WantScold | S1DoScold | S1WantShout | S2WantShout | S2DoScold | S3DoCurse |"
    data:
    - x: [78, -1.4153, 0.0648, 2.3539, -3.2056, 8.573]
      y: [78, 1.0, 14.423, 27.0, -28.639, 109.101]
    words: "507eeaf3"
    rest: "6cefe643"
  fig-information:
    text:
    - "Test information"
    - "Standard error"
    - "Ability | Density of people | Estimated | Standard normal"
    data:
    - x: [246, -4.0, -0.0163, 4.0, -4.4296, -13.651]
      y: [246, 0.187, 3.936, 10.974, -20.487, -91.413]
    - x: [246, -4.0, -0.0163, 4.0, -4.4296, -13.651]
      y: [246, 0.3019, 0.7332, 2.3123, -1.336, 12.7832]
    - x: [327, -4.0, -0.0122, 4.0, -0.9651, -0.4278]
      y: [327, 0.00012, 0.12236, 0.39894, -0.5709, -3.4009]
  fig-item-curves:
    text:
    - "S2WantCurse"
    - "S1WantCurse"
    - "S1DoCurse"
    - "S4wantCurse"
    - "S2DoCurse"
    - "S4DoCurse"
    - "S2WantScold"
    - "S3WantCurse"
    - "S1WantScold"
    - "S1DoScold"
    - "S1WantShout"
    - "S2WantShout"
    - "S2DoScold"
    - "S3DoCurse"
    - "S4WantScold"
    - "S4DoScold"
    - "S3WantScold"
    - "S1DoShout"
    - "S4WantShout"
    - "S2DoShout"
    - "S3DoScold"
    - "S3WantShout"
    - "S4DoShout"
    - "S3DoShout"
    - "Ability | Probability"
    data:
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00669, 0.6522, 0.9999, 0.38902, -6.12991]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00497, 0.60955, 0.9997, 0.44529, -7.13882]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00259, 0.60616, 0.99989, 0.43883, -7.35228]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0053, 0.6009, 0.99944, 0.37062, -7.24136]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0029, 0.57971, 0.99967, 0.45584, -7.78844]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00286, 0.56469, 0.99954, 0.41066, -8.0466]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00191, 0.56454, 0.99961, 0.40538, -8.10968]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00509, 0.55474, 0.99827, 0.29391, -7.85385]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00233, 0.55299, 0.99962, 0.37309, -8.28556]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00029, 0.53554, 0.99991, 0.33567, -8.97466]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00162, 0.5111, 0.99874, 0.36667, -8.62514]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00195, 0.50497, 0.99854, 0.36173, -8.60054]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00045, 0.49893, 0.99967, 0.29134, -9.11512]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00198, 0.48319, 0.99728, 0.32951, -8.60428]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00077, 0.47542, 0.99879, 0.31781, -8.90507]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00112, 0.46972, 0.99799, 0.33478, -8.75694]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00075, 0.44665, 0.99769, 0.34407, -8.71859]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00059, 0.42911, 0.99712, 0.38511, -8.56922]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00114, 0.40592, 0.9931, 0.39972, -8.30641]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00018, 0.37999, 0.99638, 0.49029, -8.229]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00033, 0.37232, 0.99375, 0.50626, -8.11464]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00073, 0.36018, 0.98789, 0.53259, -7.91912]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00027, 0.32514, 0.98735, 0.65319, -7.5714]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 7.0e-05, 0.24298, 0.97336, 0.76726, -6.86302]
  fig-item-information:
    text:
    - "S2WantCurse"
    - "S1WantCurse"
    - "S1DoCurse"
    - "S4wantCurse"
    - "S2DoCurse"
    - "S4DoCurse"
    - "S2WantScold"
    - "S3WantCurse"
    - "S1WantScold"
    - "S1DoScold"
    - "S1WantShout"
    - "S2WantShout"
    - "S2DoScold"
    - "S3DoCurse"
    - "S4WantScold"
    - "S4DoScold"
    - "S3WantScold"
    - "S1DoShout"
    - "S4WantShout"
    - "S2DoShout"
    - "S3DoScold"
    - "S3WantShout"
    - "S4DoShout"
    - "S3DoShout"
    - "Ability | Information"
    data:
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0003, 0.17229, 0.78091, -1.00335, 4.4934]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00079, 0.16515, 0.69383, -0.77418, 3.4879]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00039, 0.18139, 0.86276, -0.79411, 4.13466]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00137, 0.1536, 0.61472, -0.70316, 2.69233]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00094, 0.16998, 0.73991, -0.54627, 2.85809]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00129, 0.16574, 0.707, -0.52766, 2.26047]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00114, 0.17262, 0.76854, -0.49461, 2.3688]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00344, 0.13901, 0.51975, -0.62487, 1.21915]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00111, 0.16984, 0.74167, -0.51302, 1.96909]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0004, 0.2036, 1.1728, -0.0622, 1.47]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00318, 0.16316, 0.6565, -0.44052, 0.40364]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00361, 0.15817, 0.62557, -0.49285, 0.16539]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00129, 0.18806, 0.94021, -0.38514, -0.34032]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00448, 0.147, 0.56698, -0.68101, -0.45945]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00225, 0.17175, 0.72862, -0.61759, -0.9796]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00284, 0.1612, 0.64507, -0.61403, -0.98352]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00199, 0.1646, 0.67544, -0.75868, -1.76373]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00155, 0.16411, 0.67064, -0.88686, -2.23703]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00228, 0.14049, 0.52691, -0.86587, -2.03101]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.0006, 0.17049, 0.75835, -1.32011, -3.52813]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00085, 0.1575, 0.65974, -1.17669, -3.17376]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00145, 0.13572, 0.51265, -0.92025, -2.5943]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00062, 0.14907, 0.60283, -1.03864, -3.29135]
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.00019, 0.14293, 0.65404, -0.46769, -3.70399]
  fig-pairs:
    text:
    - "Correlation that the model expects | Observed correlation | S1WantScold with S2WantScold | S4DoShout with S4WantShout | S1WantShout with S2WantShout"
    data:
    - x: [279, 0.11381, 0.23205, 0.3131, -0.29136, -0.05562]
      y: [279, 0.00768, 0.22898, 0.57386, -1.82691, -1.37221]
  fig-parameters:
    text:
    - "Difficulty | S2WantCurse | S1WantCurse | S1DoCurse | S4wantCurse | S2DoCurse | S4DoCurse | S2WantScold | S3WantCurse | S1WantScold | S1DoScold | S1WantShout | S2WantShout | S2DoScold | S3DoCurse | S4WantScold | S4DoScold | S3WantScold |"
    - "Discrimination"
    data:
    - x: [72, -1.4153, 0.0704, 2.3539, 2.2036, 6.1453]
      y: [72, 0.0, 11.5, 23.0, 12.799, 68.847]
    - x: [74, 1.0, 1.34394, 1.75572, 0.65279, 0.77551]
      y: [72, 0.0, 11.5, 23.0, 12.799, 68.847]
    words: "05d72e94"
    rest: "72cf0459"
  fig-predictive:
    text:
    - "Prior | Yeses | People"
    - "Posterior | Yeses"
    - "Observed | Simulated, middle 95% | Simulated, middle 50%"
    data:
    - x: [275, -0.425, 11.923, 24.425, -52.232, 149.874]
      y: [275, 0.0, 13.89, 100.01, 35.41, -358.0]
    - x: [275, -0.425, 11.923, 24.425, -52.232, 149.874]
      y: [275, 0.5, 12.004, 27.0, 5.186, 40.175]
  fig-shares:
    text:
    - "Answering yes | S2WantCurse | S1WantCurse | S1DoCurse | S4wantCurse | S2DoCurse | S4DoCurse | S2WantScold | S1WantScold | S3WantCurse | S1DoScold | S1WantShout | S2WantShout | S2DoScold | S3DoCurse | S4WantScold | S4DoScold | S3WantScold |"
    - "Model-implied | Observed"
    data:
    - x: [96, 0.06812, 0.47738, 0.82535, 1.25274, 0.45457]
      y: [96, 0.0, 11.5, 23.0, -61.345, -10.882]
    words: "ce500312"
    rest: "72cf0459"
  fig-test-curve:
    text:
    - "Ability | Expected yeses"
    data:
    - x: [126, -4.0, -0.0317, 4.0, 6.0246, -41.2835]
      y: [126, 0.091, 11.714, 23.847, 15.277, -186.985]
  tbl-ability:
    rows: ["Mean", "SD", "Share of variance that covariates explain", "Reliability near the mean"]
    columns: ["Estimate"]
    labels:
    - "heading of the rows: Quantity"
  tbl-contrasts:
    rows: ["Gender, F − M"]
    columns: ["Difference", "P(> 0)"]
    labels:
    - "heading of the rows: Contrast"
  tbl-groups:
    rows: ["Gender: F", "Gender: M"]
    columns: ["People", "Difference", "P(> 0)", "Adjusted", "P(adjusted > 0)"]
    labels:
    - "heading of the rows: Group"
  tbl-items:
    rows: ["S1DoCurse", "S1DoScold", "S1DoShout", "S1WantCurse", "S1WantScold", "S1WantShout", "S2DoCurse", "S2DoScold", "S2DoShout", "S2WantCurse", "S2WantScold", "S2WantShout", "S3DoCurse", "S3DoScold", "S3DoShout", "S3WantCurse", "S3WantScold", "S3WantShout", "S4DoCurse", "S4DoScold", "S4DoShout", "S4WantScold", "S4WantShout", "S4wantCurse"]
    columns: ["b", "a", "Model", "Observed"]
    labels:
    - "heading of the rows: Item"
  tbl-priors:
    rows: ["Mean difficulty", "Mean log discrimination", "SD of difficulty", "SD of log discrimination", "Correlation of the two"]
    columns: ["Prior", "Mean", "SD"]
    labels:
    - "heading of the rows: Parameter"
  tbl-slopes:
    rows: ["scale(Anger)"]
    columns: ["Mean", "From", "To", "P(> 0)"]
    labels:
    - "heading of the rows: Term"
  wgt-level:
    text:
    - "Ability, relative to the average: −3 to 3, at 0"
    - "value | S2WantCurse | S1DoCurse | S1WantCurse | S4wantCurse | S2DoCurse | S2WantScold | S4DoCurse | S1WantScold | S3WantCurse | S1DoScold | S1WantShout | S2WantShout | S2DoScold | S3DoCurse | S4WantScold | S4DoScold | S3WantScold |"
    data:
    - value: [312, 0.00164, 0.48112, 0.99727, -5.72736, -4.067]
    words: "0c4fdecb"
    rest: "72cf0459"
runs:  # which computation was reviewed, and on what kind of machine
  fig-diagnostics: 982bf7cb84 on 433105
  fig-groups: 13dab31964 on 433105
  fig-information: d53675f40a on 433105
  fig-item-curves: 1812002519 on 433105
  fig-item-information: 2c485d576f on 433105
  fig-pairs: 8e648fcbe8 on 433105
  fig-parameters: faf02b2d02 on 433105
  fig-predictive: 563053f605 on 433105
  fig-shares: 4813f6890e on 433105
  fig-test-curve: 11cd92b819 on 433105
  reliability: 69b268142a on 433105
  tbl-ability: 09fa1eb9c7 on 433105
  tbl-contrasts: 415c797810 on 433105
  tbl-groups: 714e935c0e on 433105
  tbl-items: f2ace8d8ea on 433105
  tbl-priors: a023f7b915 on 433105
  tbl-slopes: e5d5f1730f on 433105
  wgt-level: 62156584da on 433105
