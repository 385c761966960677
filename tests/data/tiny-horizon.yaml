behaviors:
  3DBall:
    time_horizon: 1
