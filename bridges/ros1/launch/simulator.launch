<!-- The simulator alone, for your own planner or controller to fly. -->
<launch>
  <arg name="recipe" default="quadrotor" doc="A built-in name, or the full path of a recipe"/>
  <arg name="options" default="" doc="More arguments of `eyas serve`"/>
  <arg name="rviz" default="true"/>

  <param name="/use_sim_time" value="true"/>
  <node pkg="eyas" type="simulator" name="simulator" args="'$(arg recipe)' $(arg options)"
        cwd="ROS_HOME" output="screen" required="true"/>
  <node if="$(arg rviz)" pkg="rviz" type="rviz" name="rviz" args="-d $(find eyas)/rviz/eyas.rviz"/>
</launch>
