<!-- Your own EGO-Planner as the expert of `quadrotor-ego`. Eyas sets the variables. -->
<launch>
  <include file="$(find ego_planner)/launch/advanced_param.xml">
    <!-- Its map is centred on its origin, which the recipe shifts to the middle of the way. -->
    <arg name="map_size_x_" value="46"/>
    <arg name="map_size_y_" value="20"/>
    <arg name="map_size_z_" value="3"/>
    <arg name="odometry_topic" value="/odom"/>
    <arg name="depth_topic" value="/depth/image_raw"/>
    <arg name="camera_pose_topic" value="/depth/pose"/>
    <arg name="cloud_topic" value="/no_cloud"/>
    <arg name="fx" value="$(env EYAS_FX)"/>
    <arg name="fy" value="$(env EYAS_FY)"/>
    <arg name="cx" value="$(env EYAS_CX)"/>
    <arg name="cy" value="$(env EYAS_CY)"/>
    <!-- It cruises at five sixths of its limit. -->
    <arg name="max_vel" value="$(eval 1.2 * float(env('EYAS_SPEED_MPS')))"/>
    <arg name="max_acc" value="3"/>
    <arg name="planning_horizon" value="7.5"/>
    <!-- Goals come on a topic, so the preset waypoints are not used. -->
    <arg name="flight_type" value="1"/>
    <arg name="point_num" value="0"/>
    <arg name="point0_x" value="0"/> <arg name="point0_y" value="0"/> <arg name="point0_z" value="0"/>
    <arg name="point1_x" value="0"/> <arg name="point1_y" value="0"/> <arg name="point1_z" value="0"/>
    <arg name="point2_x" value="0"/> <arg name="point2_y" value="0"/> <arg name="point2_z" value="0"/>
    <arg name="point3_x" value="0"/> <arg name="point3_y" value="0"/> <arg name="point3_z" value="0"/>
    <arg name="point4_x" value="0"/> <arg name="point4_y" value="0"/> <arg name="point4_z" value="0"/>
  </include>
  <!-- Its own 0.1 m is less than this robot's radius. -->
  <param name="ego_planner_node/grid_map/obstacles_inflation" value="0.299"/>
</launch>
