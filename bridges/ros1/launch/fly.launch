<!-- A run's policy flies the simulator, in the run's own world. -->
<launch>
  <arg name="run" doc="The full path of a run"/>
  <arg name="speed" default="1"/>
  <arg name="options" default="" doc="More arguments of `eyas serve`"/>
  <arg name="rviz" default="true"/>

  <include file="$(find eyas)/launch/simulator.launch">
    <arg name="recipe" value="$(arg run)/recipe.yaml"/>
    <arg name="options" value="--speed $(arg speed) $(arg options)"/>
    <arg name="rviz" value="$(arg rviz)"/>
  </include>
  <!-- The fence is that of the built-in worlds. -->
  <node pkg="eyas" type="eyas_ros1" name="policy" output="screen" required="true"
        args="'$(arg run)/policy.onnx' speed_mps=$(arg speed) fence.min=[-10,-15,0] fence.max=[50,15,4]"/>
</launch>
