# The reviewed values of this page. Written only by `irtbook accept`.
format: 3
values:
  anger: 0.277148358  # 0.28
  anger_se: 0.0826784671  # 0.08
  base: 1.07171066  # 1.07
  blame: 1.02771567  # 1.03
  chance: 0.209761716  # 0.21
  chance_error: 7.07106781  # 7
  concentrated: 0.517068704  # 52%
  contrast: -0.836389472  # −0.84
  men_shout: 0.502252614  # 0.50
  random_p: 0.0592180768  # 0.06
  replicates: 200
  shift: 0.8  # 0.8
  shout: 2.04182553  # 2.04
  sigma_after: 0.297275067  # 0.30
  sigma_before: 0.342404653  # 0.34
  total: -1.32636232  # −1.33
  want: 0.671468228  # 0.67
  "tbl-anger / Anger, on doing / Effect": 0.375718409  # 0.38
  "tbl-anger / Anger, on doing / SE": 0.0884421917  # 0.09
  "tbl-anger / Anger, wanting less doing / Effect": -0.182317149  # −0.18
  "tbl-anger / Anger, wanting less doing / SE": 0.0586079865  # 0.06
  "tbl-anger / Men, on doing / Effect": 0.764661912  # 0.76
  "tbl-anger / Men, on doing / SE": 0.207530026  # 0.21
  "tbl-anger / Men, wanting less doing / Effect": -0.853851849  # −0.85
  "tbl-anger / Men, wanting less doing / SE": 0.13534727  # 0.14
  tbl-interaction / LLTM / Effect: 0.651763798  # 0.65
  tbl-interaction / LLTM / SE: 0.143155691  # 0.14
  tbl-interaction / LLTM / df: 2.0  # 2
  "tbl-interaction / LLTM / χ²": 31.5911496  # 31.6
  tbl-interaction / Random items / Effect: 0.693218303  # 0.69
  tbl-interaction / Random items / SE: 0.331330912  # 0.33
  tbl-interaction / Random items / df: 2.0  # 2
  "tbl-interaction / Random items / χ²": 5.65305686  # 5.7
  tbl-recruit / As in the lesson / Failed fits: 0.0  # 0
  tbl-recruit / As in the lesson / Found: 113.0  # 113
  tbl-recruit / As in the lesson / Men: 73.0  # 73
  tbl-recruit / As in the lesson / Noise: 0.13346856  # 0.133
  tbl-recruit / As in the lesson / Women: 243.0  # 243
  tbl-recruit / Equal groups / Failed fits: 0.0  # 0
  tbl-recruit / Equal groups / Found: 150.0  # 150
  tbl-recruit / Equal groups / Men: 158.0  # 158
  tbl-recruit / Equal groups / Noise: 0.11250879  # 0.113
  tbl-recruit / Equal groups / Women: 158.0  # 158
  tbl-recruit / More women / Failed fits: 0.0  # 0
  tbl-recruit / More women / Found: 121.0  # 121
  tbl-recruit / More women / Men: 73.0  # 73
  tbl-recruit / More women / Noise: 0.121237907  # 0.121
  tbl-recruit / More women / Women: 1000.0  # 1,000
  tbl-rest / By behaviour / df: 2.0  # 2
  tbl-rest / By behaviour / p: 0.000228159798  # 0.0002
  "tbl-rest / By behaviour / χ²": 16.7709286  # 16.8
  tbl-rest / By blame / df: 1.0  # 1
  tbl-rest / By blame / p: 0.137406891  # 0.1374
  "tbl-rest / By blame / χ²": 2.20676112  # 2.2
  tbl-rest / By item / df: 22.0  # 22
  tbl-rest / By item / p: 0.0702822009  # 0.0703
  "tbl-rest / By item / χ²": 32.4346233  # 32.4
shown:  # data: count, least, mean, greatest, and two sums that notice any one change
  tbl-anger:
    rows: ["Anger, on doing", "Anger, wanting less doing", "Men, on doing", "Men, wanting less doing"]
    columns: ["Effect", "SE"]
  tbl-interaction:
    rows: ["LLTM", "Random items"]
    columns: ["Effect", "SE", "χ²", "df"]
  tbl-recruit:
    rows: ["As in the lesson", "Equal groups", "More women"]
    columns: ["Women", "Men", "Noise", "Found", "Failed fits"]
  tbl-rest:
    rows: ["By behaviour", "By blame", "By item"]
    columns: ["χ²", "df", "p"]
runs:  # which computation was reviewed, and on what kind of machine
  tbl-recruit: 3917ac8010 on 433105
