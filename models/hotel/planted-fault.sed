# Commit counts only the last reservation of a list.
s/\*total_nights += /*total_nights = /
