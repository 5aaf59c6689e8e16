# make images   redraws the pictures of the manual, in docs/images/

.PHONY: images

images: all
	$(BUILD)/prestate graph models/hotel.yaml --view contracts --operation commitReservationList \
	  -o docs/images/contract.svg
	$(BUILD)/prestate graph models/hotel.yaml --by 'sum(1 for l in ReservationList if l.committed), len(Receipt)' \
	  -o docs/images/states.svg
	$(BUILD)/prestate graph models/atm.yaml --view machine -o docs/images/machine.svg
	$(BUILD)/prestate graph models/robot.yaml --view planning-graph \
	  --goal warned-in-forbidden-region -o docs/images/planning-graph.svg
