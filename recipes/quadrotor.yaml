# A quadrotor that flies through clutter by its depth camera. `eyas init quadrotor` lists every option.
robot: quadrotor
