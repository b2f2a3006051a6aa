courier.attachment: Thanks, that has arrived. I can only read text, so a person will need to look at it.
courier.follow_up: >-
  Are you still interested? Ask me and I'll give you today's price. Reply STOP for no more reminders.
courier.lapsed: >-
  Sorry, my reply was held up and its price has expired. Ask me again and I'll give you today's.
courier.opted_out: Understood, no more reminders. You can still write to us at any time.
