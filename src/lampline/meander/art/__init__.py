"""Line art: boards from images and words, the trimming that gives them a solution, and photographs."""
