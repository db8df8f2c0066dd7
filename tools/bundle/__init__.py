"""Makes a folder that runs dfstudio on this kind of system without Python."""
