start: [0, 0, 1.5]
goal: [10, 0, 1.5]
bounds: {min: [-2, -4, 0], max: [12, 4, 4]}
cylinders:
  - {center: [4, 0.2, 2], radius: 0.3, height: 4}
  - {center: [7, -0.8, 2], radius: 0.3, height: 4}
