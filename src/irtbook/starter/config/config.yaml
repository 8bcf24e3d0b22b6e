# The course's settings. If you misspell a key, the build stops and suggests the correct one.
title: My course
seed: 1

datasets:
  # The data for the example lesson. It is installed with irtbook, so you need no network.
  verbal_aggression:
    source:
      rdatasets: lme4/VerbAgg
      credit: The verbal aggression data (De Boeck & Wilson 2004), as shipped with lme4.
    labels: ["no", perhaps, "yes"]
    tree: linear
    report: none # without this line, a dataset gets a full report

  # For your own questionnaire, uncomment and edit the lines below.
  # The file may be CSV, TSV, Excel, Parquet, SPSS or Stata.
  # wellbeing:
  #   title: Wellbeing
  #   source: {file: data/wellbeing.csv}
  #   items: [W1..W6]                # the items' columns: W1, W2 and so on up to W6
  #   scale: 1-5                     # the possible answers; for words, use labels: [Never, Often, Always]
  #   reverse: [W3]                  # the items that are worded in the opposite direction
  #   missing: [99]                  # the codes that mean "no answer"
