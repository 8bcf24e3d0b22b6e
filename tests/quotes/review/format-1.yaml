# The reviewed values of this page. Written only by `irtbook accept`.
format: 1
values:
  height: -0.166666667  # −0.17
  item: "C4"
  mean: {value: 0.412, mcse: 0.003}  # 0.41
  n: 1234
  r: 0.6789  # 0.68
  small: 0.0021  # 0.00
  wide: true
  tbl-items / p / Slope: 1.25  # 1.2
  "tbl-items / p / Slope (2)": 0.5  # 0.5
  tbl-items / p / Text: "a: b"
  "tbl-items / p / Text (2)": "ñ"
  tbl-items / q / Text: "no"
  wgt-curve / bars 3 / all states: {value: 0.566574351, mcse: 0.0005}  # 0.56657
  wgt-curve / bars 3 / drawn / value: {value: 0.25, mcse: 0.001}  # 0.25
  wgt-curve / bars 3 / size / value: 0.5  # 0.50
  wgt-curve / height / all states: -0.0273974956  # −0.02740
  wgt-curve / lines 1 / all states: 0.0294176199  # 0.02942
  wgt-curve / rows 4 / all states: 1.10505977  # 1.10506
  wgt-curve / rows 4 / y / Kind: "line"
  wgt-curve / rows 4 / y / Slope: 1
