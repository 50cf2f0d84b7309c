"""A battle on the Battle Board and the Initiative Track."""
